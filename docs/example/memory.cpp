// A processor at node 0 writes a word to the memory at node 5 through TLM-2.0, and reads it back.
#include <cstring>
#include <iostream>
#include <ouro/tlm_port.hpp>

constexpr std::uint64_t bytes_per_node = 0x1000;

struct Memory : sc_core::sc_module {
    explicit Memory(const sc_core::sc_module_name& name) : sc_module(name) {
        socket.register_b_transport(this, &Memory::access);
    }

    void access(tlm::tlm_generic_payload& transaction, sc_core::sc_time& delay) {
        unsigned char* cell = &bytes.at(transaction.get_address());
        if (transaction.is_write()) std::memcpy(cell, transaction.get_data_ptr(), transaction.get_data_length());
        if (transaction.is_read()) std::memcpy(transaction.get_data_ptr(), cell, transaction.get_data_length());
        delay += sc_core::sc_time(3, sc_core::SC_NS);
        transaction.set_response_status(tlm::TLM_OK_RESPONSE);
    }

    tlm_utils::simple_target_socket<Memory> socket{"socket"};
    std::array<unsigned char, bytes_per_node> bytes{};
};

struct Processor : sc_core::sc_module {
    SC_CTOR(Processor) { SC_THREAD(run); }

    void run() {
        access(tlm::TLM_WRITE_COMMAND, 5 * bytes_per_node + 8, 42);
        access(tlm::TLM_READ_COMMAND, 5 * bytes_per_node + 8, 0);
        access(tlm::TLM_READ_COMMAND, 16 * bytes_per_node, 0);
    }

    void access(tlm::tlm_command command, std::uint64_t address, std::uint32_t word) {
        tlm::tlm_generic_payload transaction;
        transaction.set_command(command);
        transaction.set_address(address);
        transaction.set_data_ptr(reinterpret_cast<unsigned char*>(&word));
        transaction.set_data_length(sizeof word);
        transaction.set_streaming_width(sizeof word);
        sc_core::sc_time delay;
        socket->b_transport(transaction, delay);
        std::cout << (transaction.is_write() ? "wrote " : "read ") << word << ": " << transaction.get_response_string()
                  << " at " << sc_core::sc_time_stamp() << '\n';
    }

    tlm_utils::simple_initiator_socket<Processor> socket{"socket"};
};

int sc_main(int, char**) {
    ouro::TorusNetwork network("network", {.torus = ouro::Torus({4, 4})});
    ouro::TlmPort port0("port0", network, ouro::Node{0}, bytes_per_node);
    ouro::TlmPort port5("port5", network, ouro::Node{5}, bytes_per_node);
    Processor processor("processor");
    Memory memory("memory");
    processor.socket.bind(port0.from_initiator);
    port5.to_target.bind(memory.socket);
    network.run();
    return 0;
}
