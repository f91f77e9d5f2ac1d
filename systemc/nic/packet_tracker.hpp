#pragma once

#include <cstdint>
#include <vector>

#include "fabric/fabric_observer.hpp"
#include "nic/nic_observer.hpp"
#include "support/fifo.hpp"

namespace ouro {

class TorusNetwork;

struct TrackedPacket {
    std::uint64_t packet;   ///< Counts the run's packets from 0, in the order of `packet_injected`.
    std::uint64_t message;  ///< MessageRecord::id.
    std::uint64_t name;     ///< MessageRecord::name.
};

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
    void flit_moved(Cycle cycle, const FrontFlit& flit) final;
    void flit_stalled(Cycle cycle, const FrontFlit& flit, Stall reason) final;

    Fifo<TrackedPacket>& buffer_of(const Channel& channel);
    Fifo<TrackedPacket>& injector_of(const Channel& channel);
    Fifo<TrackedPacket>& queue_of(const FrontFlit& flit);

    int ports_ = 0;
    std::uint64_t next_packet_ = 0;
    std::vector<Fifo<TrackedPacket>> buffers_;
    std::vector<Fifo<TrackedPacket>> injectors_;
};

}  // namespace ouro
