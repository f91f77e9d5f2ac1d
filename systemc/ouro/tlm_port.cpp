#include "ouro/tlm_port.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "nic/model_objects.hpp"
#include "ouro/tlm_message.hpp"

namespace ouro {
namespace {

/// One for each byte of data, or none: a transaction's own may be a shorter pattern that repeats.
std::vector<unsigned char> byte_enables_of(const tlm::tlm_generic_payload& transaction) {
    const unsigned char* pattern = transaction.get_byte_enable_ptr();
    std::vector<unsigned char> enables(pattern == nullptr ? 0 : transaction.get_data_length());
    for (std::size_t index = 0; index < enables.size(); ++index) {
        enables[index] = pattern[index % transaction.get_byte_enable_length()];
    }
    return enables;
}

}  // namespace

TlmPort::TlmPort(const sc_core::sc_module_name& name, TorusNetwork& network, Node node, std::uint64_t bytes_per_node)
    : sc_module(name), network_(network), nic_(network.nic(node)), bytes_per_node_(bytes_per_node) {
    if (bytes_per_node == 0) throw BadInput("a node's address range needs at least one byte");
    from_initiator.register_b_transport(this, &TlmPort::b_transport);
    from_initiator.register_transport_dbg(this, &TlmPort::transport_dbg);
    SC_THREAD(serve_requests);
    SC_METHOD(sort_deliveries);
    sensitive << nic_.received_event();
    dont_initialize();
}

// The first port to ask makes the table for all on its network.
void TlmPort::find_ports() {
    if (port_of_node_) return;
    const auto ports = std::make_shared<std::vector<TlmPort*>>(network_.torus().node_count());
    for (TlmPort* port : model_objects<TlmPort>()) {
        if (&port->network_ != &network_) continue;
        const auto node = number(port->nic_.node());
        if (const TlmPort* other = std::exchange((*ports)[node], port)) {
            throw BadInput(fmt::format("node {} has two TLM ports, {} and {}", node, port->name(), other->name()));
        }
        port->port_of_node_ = ports;
    }
}

TlmPort* TlmPort::owner_of(std::uint64_t address) {
    find_ports();  // A loader's own `end_of_elaboration` may come first.
    const std::uint64_t node = address / bytes_per_node_;
    return node < port_of_node_->size() ? (*port_of_node_)[node] : nullptr;
}

std::uint64_t TlmPort::bytes_from(std::uint64_t address) const {
    return bytes_per_node_ - address % bytes_per_node_;
}

tlm::tlm_response_status TlmPort::refusal(const tlm::tlm_generic_payload& transaction) {
    const std::uint64_t address = transaction.get_address();
    const unsigned length = transaction.get_data_length();
    if (owner_of(address) == nullptr || length > bytes_from(address)) return tlm::TLM_ADDRESS_ERROR_RESPONSE;
    if (!transaction.is_read() && !transaction.is_write()) return tlm::TLM_COMMAND_ERROR_RESPONSE;
    if (transaction.get_byte_enable_ptr() != nullptr && transaction.get_byte_enable_length() == 0) {
        return tlm::TLM_BYTE_ENABLE_ERROR_RESPONSE;
    }
    const unsigned width = transaction.get_streaming_width();
    return width != 0 && width < length ? tlm::TLM_BURST_ERROR_RESPONSE : tlm::TLM_OK_RESPONSE;
}

void TlmPort::b_transport(tlm::tlm_generic_payload& transaction, sc_core::sc_time& delay) {
    transaction.set_response_status(refusal(transaction));
    if (transaction.is_response_error()) return;
    sc_core::wait(std::exchange(delay, sc_core::SC_ZERO_TIME));

    unsigned char* data = transaction.get_data_ptr();
    const std::uint16_t id = next_id_++;
    responses_.erase(id);  // One that nobody took, after a reset.
    TlmMessage request{.header = {transaction.get_address() % bytes_per_node_, transaction.get_data_length(), id,
                                  transaction.is_write() ? TlmMessage::Kind::write : TlmMessage::Kind::read},
                       .byte_enables = byte_enables_of(transaction)};
    if (transaction.is_write()) request.data.assign(data, data + request.header.length);
    send_and_wait(static_cast<Node>(transaction.get_address() / bytes_per_node_), request.to_bytes());
    while (!responses_.contains(id)) sc_core::wait(sorted_);

    const auto response = TlmMessage::from_bytes(responses_.extract(id).mapped().bytes);
    for (std::size_t index = 0; index < response.data.size(); ++index) {
        if (request.byte_enables.empty() || request.byte_enables[index] == TLM_BYTE_ENABLED) {
            data[index] = response.data[index];
        }
    }
    transaction.set_response_status(static_cast<tlm::tlm_response_status>(response.header.status));
}

unsigned TlmPort::transport_dbg(tlm::tlm_generic_payload& transaction) {
    const std::uint64_t address = transaction.get_address();
    const unsigned length = transaction.get_data_length();
    TlmPort* owner = owner_of(address);
    if (owner == nullptr || owner->to_target.size() == 0) return 0;

    transaction.set_address(address % bytes_per_node_);
    transaction.set_data_length(static_cast<unsigned>(std::min<std::uint64_t>(length, bytes_from(address))));
    const unsigned done = owner->to_target->transport_dbg(transaction);
    transaction.set_address(address);
    transaction.set_data_length(length);
    return done;
}

// Responses never queue behind requests, so two nodes that read each other's memory cannot block each other.
void TlmPort::sort_deliveries() try {
    while (auto delivery = nic_.receive()) {
        const auto header = TlmMessage::from_bytes(delivery->bytes).header;
        if (header.kind == TlmMessage::Kind::response) {
            responses_[header.id] = std::move(*delivery);
        } else {
            requests_.push_back(std::move(*delivery));
        }
    }
    sorted_.notify();
} catch (const RunFailure&) {
    network_.fail(std::current_exception());
}

void TlmPort::serve_requests() {
    for (;; requests_.pop_front()) {
        while (requests_.empty()) wait(sorted_);
        auto [header, data, byte_enables] = TlmMessage::from_bytes(requests_.front().bytes);
        const bool is_write = header.kind == TlmMessage::Kind::write;
        data.resize(header.length);

        tlm::tlm_generic_payload transaction;
        transaction.set_command(is_write ? tlm::TLM_WRITE_COMMAND : tlm::TLM_READ_COMMAND);
        transaction.set_address(header.address);
        transaction.set_data_ptr(data.data());
        transaction.set_data_length(header.length);
        transaction.set_streaming_width(header.length);
        transaction.set_byte_enable_ptr(byte_enables.empty() ? nullptr : byte_enables.data());
        transaction.set_byte_enable_length(static_cast<unsigned>(byte_enables.size()));
        sc_core::sc_time delay;
        if (to_target.size() == 0) {
            transaction.set_response_status(tlm::TLM_ADDRESS_ERROR_RESPONSE);
        } else {
            to_target->b_transport(transaction, delay);
        }
        wait(delay);

        header.kind = TlmMessage::Kind::response;
        header.status = static_cast<std::int8_t>(transaction.get_response_status());
        if (is_write || !transaction.is_response_ok()) data.clear();
        send_and_wait(requests_.front().source, TlmMessage{header, std::move(data)}.to_bytes());
    }
}

void TlmPort::send_and_wait(Node destination, std::vector<std::byte> bytes) {
    while (!nic_.can_send()) sc_core::wait(nic_.sent_event());
    const Ticket ticket = nic_.send({{&destination, 1}, bytes});
    unsent_[ticket] = std::move(bytes);
    while (!nic_.is_free(ticket)) sc_core::wait(nic_.sent_event());
    std::erase_if(unsent_, [&](const auto& entry) { return nic_.is_free(entry.first); });
}

}  // namespace ouro
