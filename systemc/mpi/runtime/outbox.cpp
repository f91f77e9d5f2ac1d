#include "mpi/runtime/outbox.hpp"

#include "mpi/runtime/mailbox.hpp"

namespace ouro::mpi {

void Outbox::post(Node destination, MpiPacket packet, std::uint64_t name, ShipmentPointer send) {
    (destination == nic_.node() ? for_here_ : for_nic_)
        .push_back({{{destination}}, std::move(packet), name, std::move(send)});
    pump();
}

void Outbox::post(Receivers receivers, MpiPacket packet, std::uint64_t name) {
    for_nic_.push_back({std::move(receivers), std::move(packet), name});
    pump();
}

void Outbox::stream(Receivers receivers, PacketKind kind, const Match& to, ShipmentPointer send) {
    streams_.push_back({std::move(receivers), kind, to, std::move(send)});
    pump();
}

void Outbox::pump() {
    // A packet that stays here is answered at once, and the answer is posted here too.
    if (std::exchange(is_pumping_, true)) return;
    std::erase_if(in_nic_, [&](const InNic& sent) { return nic_.is_free(sent.ticket); });
    for (; !for_here_.empty(); for_here_.pop_front()) {
        Posted& posted = for_here_.front();
        deliver_(std::move(posted.packet));
        if (posted.send) posted.send->owner.finish(*posted.send);
    }
    for (; !for_nic_.empty() && nic_.can_send(); for_nic_.pop_front()) {
        Posted& posted = for_nic_.front();
        hand_over(std::move(posted.packet), posted.receivers.nodes, posted.receivers.plan, posted.name);
        if (posted.send) posted.send->owner.finish(*posted.send);
    }
    streams_.remove_if([&](Stream& stream) { return advance(stream); });
    is_pumping_ = false;
}

Ticket Outbox::hand_over(MpiPacket packet, std::span<const Node> nodes, std::optional<Plan> plan, std::uint64_t name) {
    const Ticket ticket = nic_.send({.destinations = nodes, .bytes = packet.bytes(), .plan = plan, .name = name});
    in_nic_.push_back({ticket, std::move(packet)});
    return ticket;
}

bool Outbox::advance(Stream& stream) {
    Shipment& send = *stream.send;
    const Receivers& receivers = stream.receivers;
    // Two segments in the NIC keep a link busy, and leave room for the streams of the other links.
    while (receivers.nodes.empty() ||
           (nic_.can_send() && (!stream.before_newest || nic_.is_free(*stream.before_newest)))) {
        const std::size_t length = std::min(segment_bytes, send.bytes - send.moved);
        const bool is_last = send.moved + length == send.bytes;
        const auto kind = is_last && stream.kind == PacketKind::multicast ? PacketKind::last_multicast : stream.kind;
        MpiPacket packet(kind, send.owner.rank(), stream.to, length);
        send.buffer.read_next(packet.payload());
        send.moved += length;
        if (receivers.here) deliver_(packet);
        if (!receivers.nodes.empty()) {
            stream.before_newest =
                std::exchange(stream.newest, hand_over(std::move(packet), receivers.nodes, receivers.plan, send.id));
        }
        if (is_last) {
            send.owner.finish(send);
            return true;
        }
    }
    return false;
}

}  // namespace ouro::mpi
