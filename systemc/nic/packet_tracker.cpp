#include "nic/packet_tracker.hpp"

#include "nic/torus_network.hpp"

namespace ouro {

void PacketTracker::watch(TorusNetwork& network) {
    ports_ = network.torus().ports();
    injectors_.resize(network.torus().node_count() * ports_);
    buffers_.resize(injectors_.size() * vc_count);
    network.observe(static_cast<NicObserver&>(*this));
    network.observe(static_cast<FabricObserver&>(*this));
}

void PacketTracker::packet_injected(Cycle cycle, const MessageRecord& message, const PacketRecord& packet) {
    packet_started(cycle, injector_of(packet.first_hop).push_back({next_packet_++, message.id, message.name}), message,
                   packet);
}

void PacketTracker::flit_moved(Cycle cycle, const FrontFlit& flit) {
    Fifo<TrackedPacket>& queue = queue_of(flit);
    if (queue.empty()) return;  // Broken RTL invented this flit; the delivery check will say so.
    const TrackedPacket tracked = queue.front();
    if (flit.tail) queue.pop_front();
    if (flit.head && flit.onward) buffer_of(*flit.onward).push_back(TrackedPacket(tracked));
    packet_moved(cycle, tracked, flit);
}

void PacketTracker::flit_stalled(Cycle cycle, const FrontFlit& flit, Stall reason) {
    if (const Fifo<TrackedPacket>& queue = queue_of(flit); !queue.empty()) {
        packet_stalled(cycle, queue.front(), flit, reason);
    }
}

Fifo<TrackedPacket>& PacketTracker::buffer_of(const Channel& channel) {
    return buffers_[(number(channel.node) * ports_ + number(channel.port)) * vc_count + number(channel.vc)];
}

Fifo<TrackedPacket>& PacketTracker::injector_of(const Channel& channel) {
    return injectors_[number(channel.node) * ports_ + number(channel.port)];
}

Fifo<TrackedPacket>& PacketTracker::queue_of(const FrontFlit& flit) {
    return flit.arrived ? buffer_of(*flit.arrived) : injector_of(flit.onward.value());
}

}  // namespace ouro
