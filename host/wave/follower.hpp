#pragma once

#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "nic/packet_tracker.hpp"
#include "wave/flit_marks.hpp"
#include "wave/journey.hpp"

namespace ouro {

/// Records the journeys of the messages that have a given name. MPI gives one name to all parts of a transfer.
class Follower : private PacketTracker {
public:
    /// `progressed` is called as a NIC takes one, and again once it has arrived everywhere. `marks` may be null.
    Follower(TorusNetwork& network, std::uint64_t name, FlitMarks* marks, std::function<void()> progressed);

    [[nodiscard]] const std::vector<Journey>& journeys() const { return journeys_; }
    [[nodiscard]] bool is_under_way() const { return !under_way_.empty(); }

private:
    /// The packet that last entered a channel, of all those in the network.
    struct ChannelUse {
        std::uint64_t packet = 0;
        std::uint64_t name = 0;
        Node source{};
    };
    struct Visit {
        std::size_t journey;
        std::size_t packet;
        std::size_t hop;
        bool has_reached_tap = false;
    };

    void message_created(const MessageRecord& message) override;
    void message_delivered(Cycle cycle, const MessageRecord& message, Node destination) override;
    void message_finished(Cycle cycle, const MessageRecord& message) override;
    void packet_started(Cycle cycle, const TrackedPacket& tracked, const MessageRecord& message,
                        const PacketRecord& packet) override;
    void packet_moved(Cycle cycle, const TrackedPacket& tracked, const FrontFlit& flit) override;
    void packet_stalled(Cycle cycle, const TrackedPacket& tracked, const FrontFlit& flit, Stall reason) override;

    void record_move(Cycle cycle, const TrackedPacket& tracked, const FrontFlit& flit);
    Hop& hop_of(const TrackedPacket& tracked, const FrontFlit& flit);
    void mark(const TrackedPacket& tracked, const FrontFlit& flit);

    Torus torus_;
    std::uint64_t name_;
    FlitMarks* marks_;
    std::function<void()> progressed_;
    std::vector<Journey> journeys_;
    std::map<std::uint64_t, std::size_t> under_way_;  ///< From a message's id to its journey.
    std::vector<ChannelUse> uses_;
    std::map<std::pair<std::uint64_t, std::optional<Channel>>, Visit> visits_;  ///< By packet, and how it came.
};

}  // namespace ouro
