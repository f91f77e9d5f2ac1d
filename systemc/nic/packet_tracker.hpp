#pragma once

#include <memory>

#include "nic/packet_queues.hpp"

namespace ouro {

class TorusNetwork;

/// Follows packets from queue to queue, to say whose flit it is that moves or stalls. Derive from it and `watch`.
class PacketTracker : public NicObserver, private FabricObserver {
public:
    void watch(TorusNetwork& network);

protected:
    virtual void packet_started(Cycle /*cycle*/, const TrackedPacket& /*tracked*/, const MessageRecord& /*message*/,
                                const PacketRecord& /*packet*/) {}
    virtual void packet_moved(Cycle /*cycle*/, const TrackedPacket& /*tracked*/, const FrontFlit& /*flit*/) {}
    virtual void packet_stalled(Cycle /*cycle*/, const TrackedPacket& /*tracked*/, const FrontFlit& /*flit*/,
                                Stall /*reason*/) {}

private:
    void packet_injected(Cycle cycle, const MessageRecord& message, const PacketRecord& packet) final;
    void acknowledgement_injected(Cycle cycle, Link first_hop) final;
    void probes_read(const Probes& probes) final;

    std::unique_ptr<PacketQueues> queues_;
};

}  // namespace ouro
