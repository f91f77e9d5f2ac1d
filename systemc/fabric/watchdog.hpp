#pragma once

#include <cstdint>
#include <map>

#include "fabric/fabric_observer.hpp"

namespace ouro {

/// Tells deadlock from congestion, by looking at the routers' probes for a few cycles now and then.
///
/// Congestion drains however slow it is. A ring of full buffers, each waiting for the next, never does, even if the
/// rest of the network still moves; nor does a network in which nothing has moved since the last look.
class Watchdog : public FabricObserver {
public:
    [[nodiscard]] bool is_looking() const { return steps_ % period >= period - window; }

    void flit_stalled(Cycle cycle, const FrontFlit& flit, Stall reason) override;

    /// After every step. `movements` grows whenever a flit moves. Throws NetworkFailure.
    void check(Cycle cycle, std::uint64_t movements) {
        if (movements != movements_) last_movement_ = cycle;
        movements_ = movements;
        if (++steps_ % period == 0) judge(cycle);
    }

private:
    static constexpr std::uint64_t period = 4096;
    static constexpr int window = 6;  ///< Longer than a credit is under way.

    struct Wait {
        Channel onward;
        int cycles;
    };

    void judge(Cycle cycle);

    std::uint64_t steps_ = 0;
    std::uint64_t movements_ = 0;
    Cycle last_movement_ = 0;
    std::map<Channel, Wait> waits_for_credit_;
    std::optional<std::pair<FrontFlit, Stall>> some_stall_;
};

}  // namespace ouro
