#include "mpi/runtime/mailbox.hpp"

#include <algorithm>

namespace ouro::mpi {

Mailbox::Mailbox(Surroundings& surroundings, Core& core, int rank)
    : surroundings_(surroundings), core_(core), rank_(rank) {
    core.add(*this);
}

void Mailbox::send(const TransferPointer& transfer, bool synchronous) {
    const Node destination = node_of(transfer->match.peer);
    if (!synchronous && transfer->bytes <= surroundings_.options.eager_limit) {
        MpiPacket packet(PacketKind::eager, rank_, transfer->match, transfer->bytes);
        transfer->buffer.read(0, packet.payload());
        return core_.outbox.post(destination, std::move(packet), transfer->id, transfer);
    }
    const Offer offer{transfer->bytes, static_cast<std::uint32_t>(transfer->id)};
    offered_[std::uint32_t{offer.number}] = transfer;
    MpiPacket packet(PacketKind::offer, rank_, transfer->match, sizeof offer);
    std::memcpy(packet.payload().data(), &offer, sizeof offer);
    core_.outbox.post(destination, std::move(packet), transfer->id);
}

void Mailbox::receive(const TransferPointer& transfer) {
    if (peek(transfer->match) != nullptr) return receive(transfer, take(transfer->match));
    posted_.push_back(transfer);
}

void Mailbox::receive(const TransferPointer& transfer, MpiPacket message) {
    transfer->match = message.header().match();
    transfer->bytes = message.message_bytes();
    surroundings_.witness.matched(surroundings_.network.now(), *transfer);
    if (message.header().kind == PacketKind::eager) {
        transfer->buffer.write(0, message.payload());
        return finish(*transfer);
    }
    const std::uint32_t offer = message.offer().number;
    accepted_[{transfer->match.peer, offer}] = transfer;
    signal(PacketKind::accept, transfer->match.peer, offer);
}

void Mailbox::cancel(const TransferPointer& transfer) {
    if (posted_.remove(transfer) > 0) {
        transfer->cancelled = true;
        return finish(*transfer);
    }
    const auto offer = std::ranges::find_if(offered_, [&](const auto& entry) { return entry.second == transfer; });
    if (offer != offered_.end()) signal(PacketKind::withdraw, transfer->match.peer, offer->first);
}

std::list<MpiPacket>::const_iterator Mailbox::first_unexpected(const Match& match) const {
    return std::ranges::find_if(unexpected_,
                                [&](const MpiPacket& message) { return match.accepts(message.header().match()); });
}

const MpiPacket* Mailbox::peek(const Match& match) const {
    const auto found = first_unexpected(match);
    return found == unexpected_.end() ? nullptr : &*found;
}

MpiPacket Mailbox::take(const Match& match) {
    std::list<MpiPacket> taken;
    taken.splice(taken.end(), unexpected_, first_unexpected(match));
    return std::move(taken.front());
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
        case PacketKind::withdraw:
            return on_withdraw(header.source, header.subject);
        case PacketKind::withdrawn: {
            const TransferPointer send = std::move(offered_.extract(header.subject).mapped());
            send->cancelled = true;
            return finish(*send);
        }
        default:
            return on_message(std::move(packet));
    }
}

void Mailbox::on_message(MpiPacket message) {
    const Match match = message.header().match();
    const auto found = std::ranges::find_if(posted_, [&](const auto& posted) { return posted->match.accepts(match); });
    if (found == posted_.end()) {
        unexpected_.push_back(std::move(message));
        return announce_change();
    }
    const TransferPointer transfer = *found;
    posted_.erase(found);
    receive(transfer, std::move(message));
}

void Mailbox::on_accept(std::uint32_t offer) {
    TransferPointer send = std::move(offered_.extract(offer).mapped());
    const int peer = send->match.peer;
    Receivers receivers{.here = node_of(peer) == node_of(rank_)};
    if (!receivers.here) receivers.nodes.push_back(node_of(peer));
    core_.outbox.stream(std::move(receivers), PacketKind::segment, {peer, offer, 0}, std::move(send));
}

void Mailbox::on_segment(MpiPacket segment) {
    const Match from = segment.header().match();
    const auto found = accepted_.find({from.peer, from.context});
    Transfer& transfer = *found->second;
    transfer.buffer.write(transfer.moved, segment.payload());
    transfer.moved += segment.payload().size();
    if (transfer.moved < transfer.bytes) return;
    finish(transfer);
    accepted_.erase(found);
}

void Mailbox::on_withdraw(int source, std::uint32_t offer) {
    const auto removed = unexpected_.remove_if([&](const MpiPacket& message) {
        return message.header().kind == PacketKind::offer && message.header().match().peer == source &&
               message.offer().number == offer;
    });
    if (removed > 0) signal(PacketKind::withdrawn, source, offer);
}

void Mailbox::finish(Transfer& transfer) {
    transfer.done = true;
    if (!transfer.is_send && !transfer.cancelled) {
        ++dues_.messages;
        const bool is_copied = !transfer.buffer.is_contiguous() || node_of(transfer.match.peer) == node_of(rank_);
        if (is_copied) dues_.copied_bytes += transfer.bytes;
    }
    surroundings_.witness.finished(surroundings_.network.now(), transfer);
    announce_change();
}

void Mailbox::finish_multicast(Transfer& transfer, std::size_t bytes) {
    transfer.bytes = bytes;
    surroundings_.witness.matched(surroundings_.network.now(), transfer, true);
    finish(transfer);
}

void Mailbox::announce_change() {
    ++changes_;
    changed_.notify();
}

}  // namespace ouro::mpi
