#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "fabric/fabric_observer.hpp"
#include "fabric/network_failure.hpp"

namespace ouro {

/// A ring of channels whose buffers are full, each waiting for a credit of the next.
class Deadlock : public NetworkFailure {
public:
    /// It has stood still since `since`, and was last seen at `cycle`.
    Deadlock(std::vector<Channel> ring, Cycle since, Cycle cycle);

    [[nodiscard]] const std::vector<Channel>& ring() const { return ring_; }

private:
    std::vector<Channel> ring_;
};

/// Tells deadlock from congestion, by a glance at the routers' probes now and then.
///
/// Congestion drains however slow it is. A ring of full buffers, each waiting for the next, never does, even if the
/// rest of the network still moves; nor does a network in which nothing has moved for long.
class Watchdog : public FabricObserver {
public:
    /// Cycles between glances: few enough that a ring has closed within the last 200 cycles before it is reported.
    static constexpr Cycle period = 128;

    [[nodiscard]] bool is_looking() const { return is_looking_; }

    void flit_stalled(Cycle cycle, const FrontFlit& flit, Stall reason) override;

    /// After every step. `movements` grows whenever a flit moves. Throws NetworkFailure.
    void check(Cycle cycle, std::uint64_t movements) {
        if (movements != movements_) last_movement_ = cycle;
        movements_ = movements;
        if (is_looking_) judge(cycle);
        is_looking_ = (cycle + 1) % period == 0 || !rings_.empty();
    }

private:
    using Ring = std::vector<Channel>;

    static constexpr int looks_at_a_ring = 6;  ///< Longer than a credit is under way.
    static constexpr Cycle patience = 2048;

    void judge(Cycle cycle);
    void find_rings();
    [[nodiscard]] bool still_waits(const Ring& ring);
    std::optional<Channel>& awaited_by(const Channel& channel);

    bool is_looking_ = false;
    std::uint64_t movements_ = 0;
    Cycle last_movement_ = 0;

    // What this cycle's look has shown.
    std::vector<Channel> lacking_credit_;
    std::vector<std::optional<Channel>> awaited_;
    std::optional<std::pair<FrontFlit, Stall>> some_stall_;

    std::vector<Ring> rings_;  ///< Found by the last glance, and seen in every cycle since.
    int looks_ = 0;
};

}  // namespace ouro
