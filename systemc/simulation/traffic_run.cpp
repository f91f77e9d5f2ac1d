#include "simulation/traffic_run.hpp"

#include <algorithm>
#include <numeric>

#include "support/errors.hpp"
#include "traffic/payloads.hpp"
#include "traffic/trace_player.hpp"

namespace ouro {
namespace {

/// All of a trace is accepted in the end, so its loads are its flits over the time that it took.
Loads loads_of(const Trace& trace, const Torus& torus, Cycle cycles) {
    if (trace.size() == 0) return {};
    std::vector<std::uint64_t> flits(torus.node_count());
    for (MessageIndex index = 0; index < trace.size(); ++index) {
        flits[number(trace[index].source)] += unicast_flits(trace[index].bytes);
    }
    std::erase(flits, 0);
    const auto per_cycle = [&](std::uint64_t count) {
        return static_cast<double>(count) / static_cast<double>(std::max<Cycle>(cycles, 1));
    };
    const double mean = per_cycle(std::reduce(flits.begin(), flits.end())) / torus.node_count();
    return {mean, mean, per_cycle(std::ranges::min(flits))};
}

TrafficResult play_trace(TorusNetwork& network, const Trace& trace, std::uint64_t seed) {
    TracePlayer player("traffic", network, trace, seed);
    network.run();
    return {player.last_arrival(), loads_of(trace, network.torus(), player.last_arrival()), false, network.totals()};
}

TrafficResult measure_synthetic(TorusNetwork& network, const TrafficRun& run) {
    SyntheticTraffic traffic("traffic", network, std::get<SyntheticOptions>(run.traffic), run.seed);
    Measurement measurement("measurement", network, traffic, run.window);
    network.run();
    return {measurement.cycles(), measurement.loads(), measurement.saturated(), network.totals()};
}

}  // namespace

TrafficResult simulate(const TrafficRun& run, const std::function<void(TorusNetwork&)>& observe) {
    TorusNetwork network("network", run.network);
    observe(network);
    const auto* trace = std::get_if<Trace>(&run.traffic);
    return trace != nullptr ? play_trace(network, *trace, run.seed) : measure_synthetic(network, run);
}

}  // namespace ouro
