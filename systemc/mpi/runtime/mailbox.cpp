#include "mpi/runtime/mailbox.hpp"

#include <algorithm>

namespace ouro::mpi {

Mailbox::Mailbox(Surroundings& surroundings, Core& core, int rank)
    : surroundings_(surroundings), core_(core), rank_(rank) {
    core.add(*this);
}

void Mailbox::send(const ShipmentPointer& shipment, bool synchronous) {
    const Node destination = node_of(shipment->match.peer);
    if (shipment->is_taken_as_done) ++unsettled_sends_;
    if (!synchronous && shipment->bytes <= surroundings_.options.eager_limit) {
        MpiPacket packet(PacketKind::eager, rank_, shipment->match, shipment->bytes);
        shipment->buffer.read_next(packet.payload());
        return core_.outbox.post(destination, std::move(packet), shipment->id, shipment);
    }
    const Offer offer{shipment->bytes, static_cast<std::uint32_t>(shipment->id)};
    offered_[std::uint32_t{offer.number}] = shipment;
    MpiPacket packet(PacketKind::offer, rank_, shipment->match, sizeof offer);
    std::memcpy(packet.payload().data(), &offer, sizeof offer);
    core_.outbox.post(destination, std::move(packet), shipment->id);
}

void Mailbox::receive(const ShipmentPointer& shipment) {
    if (peek(shipment->match) != nullptr) return receive(shipment, take(shipment->match));
    posted_.add(shipment);
}

void Mailbox::receive(const ShipmentPointer& shipment, MpiPacket message) {
    shipment->match = message.header().match();
    shipment->bytes = message.message_bytes();
    surroundings_.witness.matched(surroundings_.network.now(), *shipment);
    if (message.header().kind == PacketKind::eager) {
        shipment->buffer.write(0, message.payload());
        return finish(*shipment);
    }
    const std::uint32_t offer = message.offer().number;
    accepted_[{shipment->match.peer, offer}] = shipment;
    signal(PacketKind::accept, shipment->match.peer, offer);
}

void Mailbox::cancel(const ShipmentPointer& shipment) {
    if (!shipment->is_send && posted_.remove(*shipment)) {
        shipment->cancelled = true;
        return finish(*shipment);
    }
    const auto offer = static_cast<std::uint32_t>(shipment->id);
    if (shipment->is_send && offered_.contains(offer)) signal(PacketKind::withdraw, shipment->match.peer, offer);
}

void Mailbox::signal(PacketKind kind, int peer, std::uint32_t offer) {
    core_.outbox.post(node_of(peer), MpiPacket(kind, rank_, {peer, offer, 0}), offer);
}

void Mailbox::deliver(MpiPacket packet) {
    const PacketHeader header = packet.header();
    switch (header.kind) {
        case PacketKind::accept:
            return on_accept(header.subject);
        case PacketKind::segment:
            return on_segment(std::move(packet));
        case PacketKind::one_sided:
        case PacketKind::one_sided_reply:
            serve(header.source, packet.payload());
            if (header.kind == PacketKind::one_sided_reply) news_.push_back({});
            return announce_change();
        case PacketKind::withdraw:
            return on_withdraw(header.source, header.subject);
        case PacketKind::withdrawn: {
            const ShipmentPointer send = std::move(offered_.extract(header.subject).mapped());
            send->cancelled = true;
            return finish(*send);
        }
        default:
            return on_message(std::move(packet));
    }
}

void Mailbox::on_message(MpiPacket message) {
    if (const ShipmentPointer shipment = posted_.take(message.header().match()))
        return receive(shipment, std::move(message));
    unexpected_.add(std::move(message));
    announce_change();
}

void Mailbox::on_accept(std::uint32_t offer) {
    ShipmentPointer send = std::move(offered_.extract(offer).mapped());
    const int peer = send->match.peer;
    Receivers receivers{.here = node_of(peer) == node_of(rank_)};
    if (!receivers.here) receivers.nodes.push_back(node_of(peer));
    core_.outbox.stream(std::move(receivers), PacketKind::segment, {peer, offer, 0}, std::move(send));
}

void Mailbox::on_segment(MpiPacket segment) {
    const Match from = segment.header().match();
    const auto found = accepted_.find({from.peer, from.context});
    Shipment& shipment = *found->second;
    shipment.buffer.write(shipment.moved, segment.payload());
    shipment.moved += segment.payload().size();
    if (shipment.moved < shipment.bytes) return;
    finish(shipment);
    accepted_.erase(found);
}

void Mailbox::on_withdraw(int source, std::uint32_t offer) {
    if (unexpected_.remove_offer(source, offer)) signal(PacketKind::withdrawn, source, offer);
}

void Mailbox::finish(Shipment& shipment) {
    if (shipment.is_taken_as_done) {
        --unsettled_sends_;
    } else {
        news_.push_back({shipment.buffer.handle(), {shipment.match, shipment.bytes}, shipment.cancelled});
    }
    if (!shipment.is_send && !shipment.cancelled) {
        ++dues_.messages;
        const bool is_local = !shipment.is_combined && node_of(shipment.match.peer) == node_of(rank_);
        const bool is_copied = !shipment.buffer.is_contiguous() || is_local;
        if (is_copied) dues_.copied_bytes += shipment.bytes;
    }
    surroundings_.witness.finished(surroundings_.network.now(), shipment);
    announce_change();
}

void Mailbox::finish_multicast(Shipment& shipment, std::size_t bytes) {
    shipment.bytes = bytes;
    surroundings_.witness.matched(surroundings_.network.now(), shipment, true);
    finish(shipment);
}

void Mailbox::announce_change() {
    ++changes_;
    changed_.notify();
}

}  // namespace ouro::mpi
