#include "mapping/demand.hpp"

#include <algorithm>

#include "mapping/link_loads.hpp"

namespace ouro::mapping {
namespace {

// Rough figures do, since they only rank mappings.
constexpr double header_bytes = 16;
constexpr double cycles_in_and_out = 4;

void add_cores(Demand& demand, const Profile& profile, const Problem& problem, const Mapping& mapping) {
    std::vector<double> work = problem.work;
    std::vector<double> messages(mapping.size());
    std::vector<double> local_messages(mapping.size());
    for (const Flow& flow : profile.flows) {
        const bool is_local = mapping[flow.source] == mapping[flow.destination];
        if (is_local) work[flow.source] += flow.bytes * profile.copy_cycles_per_byte;
        if (flow.source == flow.destination) continue;
        for (const int rank : {flow.source, flow.destination}) {
            messages[rank] += flow.messages;
            if (is_local) local_messages[rank] += flow.messages;
        }
    }

    std::vector<double> cores(problem.capacities.size());
    for (std::size_t rank = 0; rank < mapping.size(); ++rank) {
        const double cycles = work[rank] / problem.capacities[number(mapping[rank])].speed;
        demand.busiest_rank = std::max(demand.busiest_rank, cycles);
        demand.all_cores += cycles;
        cores[number(mapping[rank])] += cycles;
    }
    demand.busiest_core = std::ranges::max(cores);
    // Partners are busy at about the same time, so on one core each of their turns waits for half of all turns there.
    for (std::size_t rank = 0; rank < mapping.size(); ++rank) {
        const double local_share = local_messages[rank] / std::max(messages[rank], 1.0);
        demand.waiting_for_partners += local_share * cores[number(mapping[rank])] / 2;
    }
}

void add_links(Demand& demand, const Profile& profile, const Torus& torus, const Mapping& mapping) {
    const auto for_each_flow_between_nodes = [&](const auto& visit) {
        for (const Flow& flow : profile.flows) {
            const double flits = (flow.bytes + flow.messages * header_bytes) / profile.flit_bytes;
            if (flits == 0 || mapping[flow.source] == mapping[flow.destination]) continue;
            visit(mapping[flow.source], mapping[flow.destination], flits, flow.messages);
        }
    };
    LinkLoads links(torus, profile.has_one_port);
    for_each_flow_between_nodes([&](Node from, Node to, double flits, double) { links.add(from, to, flits); });
    for_each_flow_between_nodes([&](Node from, Node to, double flits, double messages) {
        const double streaming = std::max(links.busiest_between(from, to), flits) * profile.cycles_per_flit;
        const double latency = messages * (cycles_in_and_out + profile.cycles_per_hop * torus.distance(from, to));
        demand.busiest_link = std::max(demand.busiest_link, streaming);
        demand.slowest_flow = std::max(demand.slowest_flow, streaming + latency);
        demand.all_flows += flits * profile.cycles_per_flit + latency;
    });
}

}  // namespace

Demand demand_of(const Profile& profile, const Problem& problem, const Mapping& mapping) {
    Demand demand;
    add_cores(demand, profile, problem, mapping);
    add_links(demand, profile, problem.torus, mapping);
    return demand;
}

}  // namespace ouro::mapping
