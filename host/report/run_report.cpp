#include "report/run_report.hpp"

#include <fmt/format.h>

#include <numeric>

#include "nic/torus_network.hpp"
#include "report/figures.hpp"
#include "support/text.hpp"

namespace ouro {
namespace {

void add_messages(Page& page, const MessageStatistics& messages) {
    std::vector<Row> rows{{"", "messages", "mean hops", "mean latency", "p50", "p99", "max", "in the network"}};
    Choice<Bars> histograms;
    const auto add = [&](const char* name, const KindStatistics& kind) {
        if (kind.messages() == 0) return;
        rows.push_back({name, with_commas(kind.messages()), with_margin(kind.mean_hops()),
                        with_margin(kind.latency.mean(), kind.latency_batches.margin()),
                        with_commas(kind.latency.percentile(50)), with_commas(kind.latency.percentile(99)),
                        with_commas(kind.latency.max()), with_margin(kind.network_latency.mean())});
        histograms.options.emplace_back(name, kind.latency.bars());
    };
    add("unicast", messages.unicast());
    add("multicast", messages.multicast());
    page.heading("Messages");
    if (histograms.options.empty()) return page.paragraph("No messages were measured.");
    page.table(rows);
    add_histograms(page, histograms);
}

void add_slices(Page& page, const TimeSlices& time, int nodes) {
    Series dots{"Mean latency", Series::Style::dots};
    Cycle from = 0;
    for (const auto& slice : time.slices()) {
        const double load = static_cast<double>(slice.flits) / static_cast<double>(time.width()) / nodes;
        if (slice.messages > 0) {
            dots.samples.push_back({load, slice.latency / static_cast<double>(slice.messages), std::nullopt,
                                    fmt::format("load {:.3g}, from cycle {}", load, with_commas(from))});
        }
        from += time.width();
    }
    if (dots.samples.empty()) return;
    page.heading("Latency against load");
    page.paragraph(fmt::format("A dot for the messages created in each {} of the run. ouro sweep draws whole curves.",
                               counted(time.width(), "cycle")));
    add_chart(page, {"Load (flits per node per cycle)", "Mean latency (cycles)", {dots}});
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

RunReport::RunReport(TorusNetwork& network) : torus_(network.torus()) {
    network.observe(messages_);
    network.observe(slices_);
}

std::string RunReport::html(const Configuration& configuration, const LinkStatistics& links) const {
    Page page = page_;
    add_messages(page, messages_);
    add_slices(page, slices_, torus_.node_count());
    add_link_maps(page, {{{"Links", link_map_of(torus_, links, slices_.last_arrival())}}});
    std::vector<Row> settings{{"option", "value"}};
    for (const auto& [name, setting] : configuration) {
        if (!std::holds_alternative<std::monostate>(setting)) settings.push_back({name, as_text(setting)});
    }
    page.folded_table("Configuration", settings);
    return page.html(fmt::format("{} torus, {}", torus_.name(), counted(slices_.last_arrival(), "cycle")));
}

}  // namespace ouro
