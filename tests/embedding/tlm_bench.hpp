#pragma once

#include <boost/test/unit_test.hpp>
#include <deque>

#include "ouro/tlm_port.hpp"

namespace ouro::test {

using Bytes = std::vector<unsigned char>;

inline constexpr std::uint64_t bytes_per_node = 256;

/// A read or a write that owns its buffers.
struct Transaction : tlm::tlm_generic_payload {
    Transaction(tlm::tlm_command command, std::uint64_t address, Bytes bytes, Bytes byte_enables = {})
        : data(std::move(bytes)), enables(std::move(byte_enables)) {
        set_command(command);
        set_address(address);
        set_data_ptr(data.data());
        set_data_length(static_cast<unsigned>(data.size()));
        set_streaming_width(get_data_length());
        set_byte_enable_ptr(enables.empty() ? nullptr : enables.data());
        set_byte_enable_length(static_cast<unsigned>(enables.size()));
    }

    Bytes data;
    Bytes enables;
};

/// Copies the enabled bytes of a transaction to or from `cells`.
inline void access(unsigned char* cells, tlm::tlm_generic_payload& transaction) {
    const unsigned char* enables = transaction.get_byte_enable_ptr();
    for (unsigned index = 0; index < transaction.get_data_length(); ++index) {
        if (enables != nullptr && enables[index % transaction.get_byte_enable_length()] == TLM_BYTE_DISABLED) continue;
        if (transaction.is_write()) cells[index] = transaction.get_data_ptr()[index];
        if (transaction.is_read()) transaction.get_data_ptr()[index] = cells[index];
    }
}

/// A port with an initiator and a memory.
struct Tile : sc_core::sc_module {
    Tile(const sc_core::sc_module_name& name, TorusNetwork& network, Node node)
        : sc_module(name), port("port", network, node, bytes_per_node) {
        initiator.bind(port.from_initiator);
        port.to_target.bind(target);
        target.register_b_transport(this, &Tile::serve);
        target.register_transport_dbg(this, &Tile::debug);
    }

    tlm::tlm_response_status transport(Transaction& transaction, sc_core::sc_time delay = {}) {
        initiator->b_transport(transaction, delay);
        sc_core::wait(delay);
        return transaction.get_response_status();
    }
    tlm::tlm_response_status transport(Transaction&& transaction) { return transport(transaction); }

    void serve(tlm::tlm_generic_payload& transaction, sc_core::sc_time& delay) {
        debug(transaction);
        delay += access_time;
        transaction.set_response_status(answer);
    }

    unsigned debug(tlm::tlm_generic_payload& transaction) {
        BOOST_REQUIRE(transaction.get_address() + transaction.get_data_length() <= memory.size());
        access(&memory[transaction.get_address()], transaction);
        return transaction.get_data_length();
    }

    TlmPort port;
    tlm_utils::simple_initiator_socket<Tile> initiator{"initiator"};
    tlm_utils::simple_target_socket<Tile> target{"target"};
    Bytes memory = Bytes(bytes_per_node);
    sc_core::sc_time access_time;
    tlm::tlm_response_status answer = tlm::TLM_OK_RESPONSE;
};

/// A 3x3 torus. Nodes 0 to 6 have tiles, node 7 a port with nothing bound, and node 8 no port.
struct TlmBench {
    TlmBench() {
        for (int node = 0; node < 7; ++node) {
            tiles.emplace_back(sc_core::sc_gen_unique_name("tile"), network, static_cast<Node>(node));
        }
    }

    /// Runs `body` as a thread, which must come to its end.
    void run(const std::function<void()>& body) {
        const auto thread = sc_core::sc_spawn(body);
        network.run();
        BOOST_TEST(sc_core::sc_process_handle(thread).terminated());
    }

    TorusNetwork network{"network", {.torus = Torus({3, 3})}};
    std::deque<Tile> tiles;
    TlmPort bare_port{"bare_port", network, Node{7}, bytes_per_node};
};

}  // namespace ouro::test
