#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "fabric/fabric_observer.hpp"
#include "fabric/fabric_options.hpp"
#include "fabric/network_failure.hpp"

namespace ouro {

/// A ring of channels, each waiting for the next, among others that wait only for each other.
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
/// Congestion drains however slow it is. A knot of channels that wait only for each other never does, even if the
/// rest of the network still moves; nor does a network in which nothing has moved for long.
class Watchdog : public FabricObserver {
public:
    /// Cycles between glances: few enough that a knot has closed within the last 200 cycles before it is reported.
    static constexpr Cycle period = 128;

    explicit Watchdog(const FabricOptions& options) : vcs_(options.vcs), looks_at_a_knot_(options.credit_loop() + 2) {}

    [[nodiscard]] bool is_looking() const { return is_looking_; }

    void flit_stalled(Cycle cycle, const FrontFlit& flit, Stall reason) override;

    /// After every step. `movements` grows whenever a flit moves. Throws NetworkFailure.
    void check(Cycle cycle, std::uint64_t movements) {
        if (movements != movements_) last_movement_ = cycle;
        movements_ = movements;
        if (is_looking_) judge(cycle);
        is_looking_ = (cycle + 1) % period == 0 || !knot_.empty();
    }

private:
    /// The front flit of `channel` needs one of some VCs of the onward link.
    struct Wait {
        Channel channel;
        Channel onward;
        unsigned vcs;

        friend bool operator==(const Wait&, const Wait&) = default;
    };

    static constexpr Cycle patience = 2048;

    void judge(Cycle cycle);
    void keep_only_knots(std::vector<Wait>& waits);
    [[nodiscard]] std::vector<Channel> ring_in_knot() const;

    int vcs_;
    int looks_at_a_knot_;  ///< Longer than a credit is under way.
    bool is_looking_ = false;
    std::uint64_t movements_ = 0;
    Cycle last_movement_ = 0;

    // What this cycle's look has shown.
    std::vector<Wait> waits_;
    std::optional<std::pair<FrontFlit, Stall>> some_stall_;

    std::vector<std::uint8_t> waiting_vcs_;  ///< By link. Zero between looks.
    std::vector<Wait> knot_;                 ///< Found by the last glance, and seen in every cycle since. Sorted.
    int looks_ = 0;
};

}  // namespace ouro
