#include "ouro/tlm_port.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace ouro {
namespace {

/// Starts a request and its response. A write's request and a read's response go on with the data.
struct TlmHeader {
    enum class Kind : std::uint8_t { read, write, response };

    std::uint64_t address;
    std::uint32_t length;
    std::uint16_t id;
    Kind kind;
    std::int8_t status;
};

TlmHeader header_of(const Delivery& delivery) {
    TlmHeader header{};
    std::memcpy(&header, delivery.bytes.data(), std::min(sizeof header, delivery.bytes.size()));
    return header;
}

std::vector<std::byte> message_of(const TlmHeader& header, const unsigned char* data, std::size_t length) {
    std::vector<std::byte> bytes(sizeof header + length);
    std::memcpy(bytes.data(), &header, sizeof header);
    std::ranges::copy(std::as_bytes(std::span(data, length)), bytes.begin() + sizeof header);
    return bytes;
}

/// Why the network cannot carry a transaction, if it cannot.
tlm::tlm_response_status refusal(const tlm::tlm_generic_payload& transaction, std::uint64_t bytes_per_node, int nodes) {
    const std::uint64_t room = bytes_per_node - transaction.get_address() % bytes_per_node;
    if (transaction.get_address() / bytes_per_node >= static_cast<std::uint64_t>(nodes) ||
        transaction.get_data_length() > room) {
        return tlm::TLM_ADDRESS_ERROR_RESPONSE;
    }
    if (!transaction.is_read() && !transaction.is_write()) return tlm::TLM_COMMAND_ERROR_RESPONSE;
    if (transaction.get_byte_enable_ptr() != nullptr) return tlm::TLM_BYTE_ENABLE_ERROR_RESPONSE;
    const unsigned width = transaction.get_streaming_width();
    if (width != 0 && width < transaction.get_data_length()) return tlm::TLM_BURST_ERROR_RESPONSE;
    return tlm::TLM_OK_RESPONSE;
}

}  // namespace

TlmPort::TlmPort(const sc_core::sc_module_name& name, TorusNetwork& network, Node node, std::uint64_t bytes_per_node)
    : sc_module(name), network_(network), nic_(network.nic(node)), bytes_per_node_(bytes_per_node) {
    if (bytes_per_node == 0) throw BadInput("a node's address range needs at least one byte");
    from_initiator.register_b_transport(this, &TlmPort::b_transport);
    SC_THREAD(serve_requests);
    SC_METHOD(sort_deliveries);
    sensitive << nic_.received_event();
    dont_initialize();
}

void TlmPort::b_transport(tlm::tlm_generic_payload& transaction, sc_core::sc_time& delay) {
    transaction.set_response_status(refusal(transaction, bytes_per_node_, network_.torus().node_count()));
    if (transaction.is_response_error()) return;
    sc_core::wait(std::exchange(delay, sc_core::SC_ZERO_TIME));

    const TlmHeader request{transaction.get_address() % bytes_per_node_, transaction.get_data_length(), next_id_++,
                            transaction.is_write() ? TlmHeader::Kind::write : TlmHeader::Kind::read};
    send_and_wait(static_cast<Node>(transaction.get_address() / bytes_per_node_),
                  message_of(request, transaction.get_data_ptr(), transaction.is_write() ? request.length : 0));
    while (!responses_.contains(request.id)) sc_core::wait(sorted_);

    const Delivery response = std::move(responses_.extract(request.id).mapped());
    std::copy(response.bytes.begin() + sizeof(TlmHeader), response.bytes.end(),
              reinterpret_cast<std::byte*>(transaction.get_data_ptr()));
    transaction.set_response_status(static_cast<tlm::tlm_response_status>(header_of(response).status));
}

// Responses never queue behind requests, so two nodes that read each other's memory cannot block each other.
void TlmPort::sort_deliveries() {
    while (auto delivery = nic_.receive()) {
        if (const TlmHeader header = header_of(*delivery); header.kind == TlmHeader::Kind::response) {
            responses_[header.id] = std::move(*delivery);
        } else {
            requests_.push_back(std::move(*delivery));
        }
    }
    sorted_.notify();
}

void TlmPort::serve_requests() {
    for (;; requests_.pop_front()) {
        while (requests_.empty()) wait(sorted_);
        Delivery& request = requests_.front();
        TlmHeader header = header_of(request);
        request.bytes.resize(sizeof header + header.length);
        auto* data = reinterpret_cast<unsigned char*>(request.bytes.data() + sizeof header);

        tlm::tlm_generic_payload transaction;
        transaction.set_command(header.kind == TlmHeader::Kind::write ? tlm::TLM_WRITE_COMMAND : tlm::TLM_READ_COMMAND);
        transaction.set_address(header.address);
        transaction.set_data_ptr(data);
        transaction.set_data_length(header.length);
        transaction.set_streaming_width(header.length);
        sc_core::sc_time delay;
        if (to_target.size() == 0) {
            transaction.set_response_status(tlm::TLM_ADDRESS_ERROR_RESPONSE);
        } else {
            to_target->b_transport(transaction, delay);
        }
        wait(delay);

        header.kind = TlmHeader::Kind::response;
        header.status = static_cast<std::int8_t>(transaction.get_response_status());
        const bool returns_data = transaction.is_read() && transaction.is_response_ok();
        send_and_wait(request.source, message_of(header, data, returns_data ? header.length : 0));
    }
}

void TlmPort::send_and_wait(Node destination, std::span<const std::byte> bytes) {
    while (!nic_.can_send()) sc_core::wait(nic_.sent_event());
    const Ticket ticket = nic_.send({{&destination, 1}, bytes});
    while (!nic_.is_free(ticket)) sc_core::wait(nic_.sent_event());
}

}  // namespace ouro
