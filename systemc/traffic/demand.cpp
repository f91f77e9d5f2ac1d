#include "traffic/demand.hpp"

#include <algorithm>
#include <memory>

namespace ouro {
namespace {

struct FlowShare {
    double up_to;  ///< The rates of the source's flows, up to and including this one.
    Node destination;
};

Pattern in_proportion(const std::vector<FlowShare>& shares) {
    return [shares](Node /*source*/, Random& random) {
        const double drawn = random.fraction() * shares.back().up_to;
        return std::ranges::lower_bound(shares, drawn, {}, &FlowShare::up_to)->destination;
    };
}

}  // namespace

double Switching::duty() const {
    if (!period) return stop == never ? 1 : 0;
    return static_cast<double>(stop - start) / static_cast<double>(*period);
}

Cycle Switching::cycle_after(Cycle cycles_on) const {
    const Cycle length = stop - start;
    if (cycles_on < length) return start + cycles_on;
    if (!period || cycles_on / length > last_cycle / *period) return never;
    return cycles_on / length * *period + start + cycles_on % length;
}

Demand pattern_demand(const Torus& torus, const PatternOptions& options) {
    // A pattern may hold a table of all nodes, so the sources share one.
    const Pattern shared = [pattern = std::make_shared<Pattern>(make_pattern(torus, options))](
                               Node source, Random& random) { return (*pattern)(source, random); };
    Demand demand;
    for (const Node source : torus.nodes()) demand.push_back({source, options.load, shared});
    return demand;
}

Demand flow_demand(const Torus& torus, std::span<const Flow> flows) {
    Demand demand;
    std::vector<std::vector<FlowShare>> steady(torus.node_count());
    for (const Flow& flow : flows) {
        if (flow.rate == 0) continue;
        auto& shares = steady[number(flow.source)];
        if (flow.switching.is_always_on()) {
            shares.push_back({(shares.empty() ? 0 : shares.back().up_to) + flow.rate, flow.destination});
        } else {
            demand.push_back({flow.source, flow.rate, in_proportion({{1, flow.destination}}), flow.switching});
        }
    }
    for (const Node source : torus.nodes()) {
        const auto& shares = steady[number(source)];
        if (!shares.empty()) demand.push_back({source, std::min(shares.back().up_to, 1.0), in_proportion(shares)});
    }
    std::ranges::stable_sort(demand, {}, &Stream::source);
    return demand;
}

}  // namespace ouro
