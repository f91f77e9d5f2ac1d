#include "report/run_tables.hpp"

#include <fmt/format.h>

#include "report/figures.hpp"
#include "support/text.hpp"

namespace ouro {
namespace {

Row latency_cells(const Latency& latency) {
    if (!latency.mean) return {"-", "-", "-", "-"};
    return {with_margin(latency.mean, latency.ci95), with_commas(*latency.p50), with_commas(*latency.p99),
            with_commas(*latency.max)};
}

}  // namespace

std::vector<Row> message_table(const RunResult& result) {
    std::vector<Row> rows{{"", "messages", "hops", "mean latency", "p50", "p99", "max", "in network"}};
    const auto add = [&](Row row, const Latency& latency, const std::string& in_network) {
        for (const auto& cell : latency_cells(latency)) row.push_back(cell);
        row.push_back(in_network);
        rows.push_back(row);
    };
    for (const auto& [name, kind] : {std::pair{"unicast", &result.unicast}, {"multicast", &result.multicast}}) {
        if (kind->messages == 0) continue;
        add({name, with_commas(kind->messages), with_margin(kind->mean_hops)}, kind->latency,
            with_margin(kind->network_latency.mean));
    }
    if (result.round_trip.mean) add({"round trip", "", ""}, result.round_trip, "");
    if (rows.size() == 1) rows.clear();
    return rows;
}

std::string depth_advice(const FabricOptions& fabric) {
    const int loop = fabric.credit_loop();
    if (fabric.vc_depth >= loop) return {};
    const auto remedy = loop <= max_vc_depth ? fmt::format("--vc-depth {}", loop)
                                             : fmt::format("a depth of {}, over the limit of {},", loop, max_vc_depth);
    return fmt::format("A lone packet streams only {} flits in {} cycles; {} would cover the credit loop\n",
                       fabric.vc_depth, loop, remedy);
}

std::string load_summary(const RunResult& result) {
    auto text =
        fmt::format("Load: {:.3g} offered, {:.3g} accepted (flits per node per cycle) in the {} from cycle {}\n",
                    result.offered_load, result.accepted_load, counted(result.window_cycles, "cycle"),
                    with_commas(result.window_start));
    if (result.energy) text += summary_of(*result.energy);
    if (result.saturated) {
        text += "Saturated: the sources' backlog keeps growing, so latency has no value\n";
        if (!result.least_served_source) return text;
        text += fmt::format("The least served source, node {}, had {:.3g} accepted, {:.0f} % of what it offered\n",
                            *result.least_served_source, result.least_accepted_load, 100 * *result.least_served_share);
    } else if (!result.converged && result.all.messages > 0) {
        text += "Not converged: the run is too short to know each mean latency to the precision asked for\n";
    }
    return text;
}

}  // namespace ouro
