#include "mpi/runtime/multicast_inbox.hpp"

#include "mpi/runtime/mailbox.hpp"

namespace ouro::mpi {

void MulticastInbox::receive(ShipmentPointer shipment, int readers) {
    const Match match = shipment->match;
    Arrival& arrival = arrivals_[match];
    arrival.readers_to_come = (arrival.readers_to_come < 0 ? readers : arrival.readers_to_come) - 1;
    shipment->buffer.write(0, arrival.kept);
    arrival.receives.push_back(std::move(shipment));
    finish_if_whole(match, arrival);
}

void MulticastInbox::deliver(MpiPacket packet) {
    const Match match = packet.header().match();
    const Bytes payload = packet.payload();
    Arrival& arrival = arrivals_[match];
    for (const auto& shipment : arrival.receives) shipment->buffer.write(arrival.bytes, payload);
    if (arrival.readers_to_come != 0) arrival.kept.insert(arrival.kept.end(), payload.begin(), payload.end());
    arrival.bytes += payload.size();
    arrival.is_whole = packet.header().kind == PacketKind::last_multicast;
    finish_if_whole(match, arrival);
}

void MulticastInbox::finish_if_whole(const Match& match, Arrival& arrival) {
    if (!arrival.is_whole) return;
    for (const auto& shipment : std::exchange(arrival.receives, {})) {
        shipment->owner.finish_multicast(*shipment, arrival.bytes);
    }
    if (arrival.readers_to_come == 0) arrivals_.erase(match);
}

}  // namespace ouro::mpi
