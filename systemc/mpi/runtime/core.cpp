#include "mpi/runtime/core.hpp"

#include "mpi/runtime/mailbox.hpp"

namespace ouro::mpi {

Core::Core(const sc_core::sc_module_name& name, Surroundings& surroundings, Nic& nic)
    : sc_module(name),
      outbox(nic, [this](MpiPacket packet) { deliver(std::move(packet)); }),
      combiner("combiner", surroundings, outbox, nic.node()),
      nic_(nic) {
    SC_METHOD(serve_nic);
    sensitive << nic.received_event() << nic.sent_event();
    dont_initialize();
}

void Core::add(Mailbox& mailbox) {
    mailboxes_[mailbox.rank()] = &mailbox;
}

Cycle Core::reserve(Cycle now, Cycle cycles) {
    busy_until_ = std::min(std::max(busy_until_, now) + cycles, last_cycle + 1);
    return busy_until_;
}

void Core::serve_nic() {
    while (auto delivery = nic_.receive()) {
        if (CombinerPacket::is_one(delivery->bytes)) {
            combiner.deliver(delivery->source, CombinerPacket::from_bytes(delivery->bytes));
        } else {
            deliver(MpiPacket(std::move(delivery->bytes)));
        }
    }
    outbox.pump();
}

void Core::deliver(MpiPacket packet) {
    const PacketHeader header = packet.header();
    if (header.kind == PacketKind::multicast || header.kind == PacketKind::last_multicast) {
        multicasts.deliver(std::move(packet));
    } else {
        mailboxes_.at(header.destination)->deliver(std::move(packet));
    }
}

}  // namespace ouro::mpi
