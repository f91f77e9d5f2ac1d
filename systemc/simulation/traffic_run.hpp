#pragma once

#include <cstdint>
#include <functional>
#include <variant>

#include "nic/network_options.hpp"
#include "traffic/measurement.hpp"
#include "traffic/trace.hpp"

namespace ouro {

struct TrafficRun {
    NetworkOptions network;
    std::variant<SyntheticOptions, Trace> traffic;
    Window window;  ///< A trace is played to its end, whatever this is.
    std::uint64_t seed = 1;
};

struct TrafficResult {
    Cycle cycles;  ///< All that were simulated: the warm-up, the window, and the time to empty the network.
    Loads loads;
    bool saturated;
    FabricTotals totals;
};

/// Runs until the traffic has ended and the network is empty; only once in a process, as SystemC demands.
/// `observe` adds the caller's observers. Throws RunFailure.
TrafficResult simulate(const TrafficRun& run, const std::function<void(TorusNetwork&)>& observe);

}  // namespace ouro
