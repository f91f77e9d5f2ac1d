#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "simulation/traffic_run.hpp"
#include "statistics/run_result.hpp"

namespace ouro {

inline constexpr std::int64_t longest_window = 1'000'000'000'000;

/// The cycles that are measured.
struct Window {
    Cycle warmup = 2000;
    Cycle cycles = 10'000;

    [[nodiscard]] Cycle end() const { return warmup + cycles; }
};

/// How long random traffic goes on.
struct RunLength {
    std::optional<Window> window;  ///< Without one, the run finds its own.
    double precision = 0.05;       ///< Of each mean latency: its interval's half width, over the mean.
    /// A run that finds its own window gives up after so many, or once its mean latency is surely above the other.
    std::uint64_t flit_hop_limit = 200'000'000;
    std::optional<double> latency_limit;
};

/// Flows that switch on or off only once have no steady state. This window holds all of their story.
std::optional<Window> window_for_one_off_flows(const Demand& demand);

/// Plays a trace to its end, or random traffic for as long as `length` says. Otherwise it is as `simulate`.
RunResult measure(const TrafficRun& run, const RunLength& length, const std::function<void(TorusNetwork&)>& observe);

}  // namespace ouro
