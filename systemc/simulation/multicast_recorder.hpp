#pragma once

#include "nic/packet_tracker.hpp"
#include "simulation/multicast_result.hpp"

namespace ouro {

/// Writes down where the flits of a run's only message go. Paths come from the routers' probes, not from the plan.
class MulticastRecorder : private PacketTracker {
public:
    explicit MulticastRecorder(TorusNetwork& network);

    [[nodiscard]] const MulticastResult& result() const { return result_; }

private:
    void message_created(const MessageRecord& message) override;
    void message_delivered(Cycle cycle, const MessageRecord& message, Node destination) override;
    void packet_started(Cycle cycle, const TrackedPacket& tracked, const MessageRecord& message,
                        const PacketRecord& packet) override;
    void packet_moved(Cycle cycle, const TrackedPacket& tracked, const FrontFlit& flit) override;

    const Torus& torus_;
    MulticastResult result_{};
    std::map<std::uint64_t, std::size_t> places_;  ///< Of the packets, in the result.
};

}  // namespace ouro
