#include "statistics/measured_run.hpp"

#include <algorithm>

#include "statistics/measurement.hpp"

namespace ouro {
namespace {

RunResult with_totals(RunResult result, const FabricTotals& totals) {
    result.flit_hops = totals.flit_hops;
    result.buffer_writes = totals.buffer_writes;
    return result;
}

/// Every message is measured, so the means are exact.
RunResult measure_trace(const TrafficRun& run, const std::function<void(TorusNetwork&)>& observe) {
    Periods whole({0}, run.network.torus.node_count());
    const FabricTotals totals = simulate(run, [&](TorusNetwork& network) {
        network.observe(whole);
        observe(network);
    });
    RunResult result = whole.finish(totals);
    result.cycles = whole.last_arrival();
    result.converged = true;
    return with_totals(result, totals);
}

}  // namespace

std::optional<Window> window_for_one_off_flows(const Demand& demand) {
    Cycle last_switch = 0;
    bool goes_on = false;
    for (const Stream& stream : demand) {
        const auto [start, stop, period] = stream.switching;
        if (!period) last_switch = std::max(last_switch, stop == never ? start : stop);
        goes_on = goes_on || stream.switching.duty() > 0;
    }
    if (last_switch == 0) return std::nullopt;
    return Window{0, last_switch + (goes_on ? Window().cycles : 0)};
}

RunResult measure(const TrafficRun& run, const RunLength& length, const std::function<void(TorusNetwork&)>& observe) {
    if (std::holds_alternative<Trace>(run.traffic)) return measure_trace(run, observe);
    Measurement measurement(run, length);
    const auto observe_all = [&](TorusNetwork& network) {
        network.observe(measurement);
        observe(network);
    };
    const FabricTotals totals = simulate(run, observe_all, &measurement);
    return with_totals(measurement.result(), totals);
}

}  // namespace ouro
