#pragma once

#include "bench/scoreboard.hpp"

namespace ouro::tb {

/// What a router was given before a clock edge.
struct Inputs {
    std::uint64_t tap_ready;     ///< Of the cycle before.
    std::uint32_t inject_ready;  ///< Its own output, in that cycle.
    bool probing;
    ByPort<unsigned> withheld;  ///< A bit for each empty VC of an output that is kept for a parked turn.
};

/// A bit for each queue of each port, by what its front flit lacks.
struct Fronts {
    ByPort<unsigned> ready{};      ///< Nothing but to win the arbitration.
    ByPort<unsigned> waiting{};    ///< A head that lacks at most a VC besides.
    ByPort<unsigned> choosable{};  ///< Would be ready, if the taps were as they will be in the next cycle.
};

/// Works out what keeps each front flit from moving. None may move against that, and the probe must name a true reason.
class StallChecker {
public:
    StallChecker(const Scoreboard& scoreboard, const RtlRouting& routing, const Ports& ports)
        : scoreboard_(scoreboard), routing_(routing), ports_(ports) {}

    /// After the edge, while the scoreboard still holds the flits that moved. Throws RunFailure.
    [[nodiscard]] Fronts check(const Inputs& inputs, const Moves& moves) const;

private:
    /// A bit for each state of the probe that names a true obstacle.
    [[nodiscard]] unsigned obstacles(int port, int queue, const Inputs& inputs) const;
    [[nodiscard]] bool waits_for_its_flow(int port, int vc) const;
    void check_probe(int port, int queue, unsigned true_states) const;

    const Scoreboard& scoreboard_;
    const RtlRouting& routing_;
    const Ports& ports_;
};

}  // namespace ouro::tb
