#include "report/run_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "nic/torus_network.hpp"
#include "report/figures.hpp"
#include "report/run_tables.hpp"
#include "support/text.hpp"

namespace ouro {
namespace {

void add_messages(Page& page, const RunResult& result) {
    page.heading("Messages");
    const auto rows = message_table(result);
    if (rows.empty()) return page.paragraph("No messages were measured.");
    page.table(rows);
    Choice<Bars> histograms;
    for (const auto& [name, latency] : {std::pair{"unicast", &result.unicast.latency},
                                        {"multicast", &result.multicast.latency},
                                        {"round trip", &result.round_trip}}) {
        if (latency->mean) histograms.options.emplace_back(name, latency->bars);
    }
    add_histograms(page, histograms);
}

void add_slices(Page& page, const TimeSlices& time, int nodes, bool is_saturated) {
    Series by_load{"Mean latency", Series::Style::dots};
    Series by_time{"Mean latency"};
    Cycle from = 0;
    for (const auto& slice : time.slices()) {
        const double load = static_cast<double>(slice.flits) / static_cast<double>(time.width()) / nodes;
        if (slice.messages > 0) {
            const double latency = slice.latency / static_cast<double>(slice.messages);
            const auto note = fmt::format("load {:.3g}, from cycle {}", load, with_commas(from));
            by_load.samples.push_back({load, latency, std::nullopt, note});
            by_time.samples.push_back({static_cast<double>(from), latency, std::nullopt, note});
        }
        from += time.width();
    }
    if (by_time.samples.empty()) return;
    page.heading("Latency against time");
    page.paragraph(fmt::format("A dot for the messages created in each {} of the run.{}",
                               counted(time.width(), "cycle"),
                               is_saturated ? " The later dots lack the backlog that was never sent." : ""));
    add_chart(page, {"Cycle of creation", "Mean latency (cycles)", {by_time}});
    // The run ends within the last slice, whose load is therefore too low.
    by_load.samples.pop_back();
    if (by_load.samples.empty()) return;
    page.heading("Latency against load");
    page.paragraph("The same dots. ouro sweep draws whole curves.");
    add_chart(page, {"Load (flits per node per cycle)", "Mean latency (cycles)", {by_load}});
}

LinkMap link_map_of(const Torus& torus, const LinkStatistics& links, Cycle cycles) {
    LinkMap map(torus, cycles);
    for (const Node node : torus.nodes()) {
        for (int side = 0; side < torus.ports(); ++side) {
            const auto port = static_cast<Port>(side);
            for (int vc_class = 0; vc_class < class_count; ++vc_class) {
                const auto& counts = links.counts({node, port}, static_cast<VcClass>(vc_class));
                map.add(node, port, counts.flits, std::reduce(counts.stalls.begin(), counts.stalls.end()));
            }
        }
    }
    return map;
}

}  // namespace

RunReport::RunReport(TorusNetwork& network) : torus_(network.torus()), whole_run_({0}, torus_.node_count()) {
    network.observe(whole_run_);
    network.observe(slices_);
}

std::string RunReport::html(const Configuration& configuration, const LinkStatistics& links) const {
    const Cycle cycles = std::max(cycles_, whole_run_.last_arrival());
    Page page = page_;
    const RunResult result = measured_ ? *measured_ : Periods(whole_run_).finish({});
    add_messages(page, result);
    add_slices(page, slices_, torus_.node_count(), result.saturated);
    add_source_map(page, torus_, result.sources);
    add_link_maps(page, {{{"Links", link_map_of(torus_, links, cycles)}}});
    std::vector<Row> settings{{"option", "value"}};
    for (const auto& [name, setting] : configuration) {
        if (!std::holds_alternative<std::monostate>(setting)) settings.push_back({name, as_text(setting)});
    }
    page.folded_table("Configuration", settings);
    return page.html(fmt::format("{}, {}", torus_.title(), counted(cycles, "cycle")));
}

}  // namespace ouro
