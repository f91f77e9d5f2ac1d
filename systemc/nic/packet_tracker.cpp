#include "nic/packet_tracker.hpp"

#include "nic/torus_network.hpp"

namespace ouro {

void PacketTracker::watch(TorusNetwork& network) {
    queues_ = std::make_unique<PacketQueues>(network.torus());
    network.observe(static_cast<NicObserver&>(*this));
    network.observe(static_cast<FabricObserver&>(*this));
}

void PacketTracker::packet_injected(Cycle cycle, const MessageRecord& message, const PacketRecord& packet) {
    packet_started(cycle, queues_->inject(packet.first_hop, &message), message, packet);
}

void PacketTracker::acknowledgement_injected(Cycle /*cycle*/, Link first_hop) {
    queues_->inject(first_hop, nullptr);
}

void PacketTracker::probes_read(const Probes& probes) {
    probes.for_each_flit([&](const ProbedFlit& flit) {
        const TrackedPacket* owner = queues_->owner_of(flit);
        if (owner == nullptr) return;
        if (flit.moved()) {
            packet_moved(probes.cycle, queues_->move(flit), flit.decoded());
        } else {
            packet_stalled(probes.cycle, *owner, flit.decoded(), flit.stall());
        }
    });
}

}  // namespace ouro
