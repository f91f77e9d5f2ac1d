#include "simulation/multicast_recorder.hpp"

#include "nic/torus_network.hpp"

namespace ouro {

MulticastRecorder::MulticastRecorder(TorusNetwork& network) : torus_(network.torus()) {
    watch(network);
}

void MulticastRecorder::message_created(const MessageRecord& message) {
    result_.source = message.source;
}

void MulticastRecorder::message_delivered(Cycle cycle, const MessageRecord& /*message*/, Node destination) {
    result_.arrivals[destination] = cycle;
}

void MulticastRecorder::packet_started(Cycle /*cycle*/, const TrackedPacket& tracked, const MessageRecord& /*message*/,
                                       const PacketRecord& packet) {
    places_[tracked.packet] = result_.packets.size();
    result_.packets.push_back(
        {packet.first_hop.node, packet.network, {packet.destinations.begin(), packet.destinations.end()}});
}

void MulticastRecorder::packet_moved(Cycle /*cycle*/, const TrackedPacket& tracked, const FrontFlit& flit) {
    if (!flit.onward || tracked.message == TrackedPacket::no_message) return;
    SeenPacket& packet = result_.packets[places_.at(tracked.packet)];
    ++packet.flit_hops;
    if (flit.head) packet.path.push_back(torus_.neighbour(flit.onward->node, flit.onward->port));
}

}  // namespace ouro
