#include "report/figures.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <nlohmann/json.hpp>
#include <utility>

#include "embedded/link_map_js.hpp"
#include "fabric/channel.hpp"

namespace ouro {
namespace {

Json figure_data(const Chart& chart) {
    static constexpr std::array styles{"line", "dashes", "dots", "bars"};
    Json data;
    data["x"] = chart.x_title;
    data["y"] = chart.y_title;
    if (chart.top) data["top"] = *chart.top;
    data["categories"] = chart.categories;
    data["series"] = Json::array();
    for (const auto& series : chart.series) {
        Json& entry = data["series"].emplace_back();
        entry["label"] = series.label;
        entry["style"] = styles[static_cast<int>(series.style)];
        entry["colour"] = series.colour;
        entry["points"] = Json::array();
        for (const auto& sample : series.samples) {
            Json& point = entry["points"].emplace_back();
            point["x"] = chart.categories.empty() ? Json(sample.x) : Json(chart.categories[std::lround(sample.x)]);
            point["y"] = sample.y;
            if (sample.margin) point["margin"] = *sample.margin;
            if (!sample.note.empty()) point["note"] = sample.note;
        }
    }
    return data;
}

Json figure_data(const Bars& bars) {
    Chart chart{"Latency (cycles)", "Messages"};
    Series series{"Messages", Series::Style::bars};
    for (std::size_t bar = 0; bar < bars.counts.size(); ++bar) {
        const auto from = bar * bars.width;
        chart.categories.push_back(fmt::to_string(from));
        series.samples.push_back({static_cast<double>(bar), static_cast<double>(bars.counts[bar]), std::nullopt,
                                  bars.width > 1 ? fmt::format("{} to {}", from, from + bars.width - 1) : ""});
    }
    chart.series.push_back(std::move(series));
    return figure_data(chart);
}

Json figure_data(const LinkMap& map) {
    Json data;
    for (int axis = 0; axis < max_dimensions; ++axis) data["sides"].push_back(map.torus.side(axis));
    data["cycles"] = map.cycles;
    data["flits"] = map.flits;
    data["stalls"] = map.stalls;
    return data;
}

template <typename Figure>
void add_choice(Page& page, std::string_view kind, const Choice<Figure>& choice) {
    Json data;
    data["title"] = "Show";
    data["kind"] = kind;
    data["first"] = choice.first;
    for (const auto& [label, figure] : choice.options) {
        Json& option = data["options"].emplace_back();
        option["label"] = label;
        option["data"] = figure_data(figure);
    }
    page.figure("choice", data);
}

}  // namespace

LinkMap::LinkMap(Torus shape, Cycle run_cycles)
    : torus(std::move(shape)), cycles(run_cycles), flits(link_count(torus)), stalls(flits.size()) {}

void LinkMap::add(Node node, Port port, std::uint64_t more_flits, std::uint64_t more_stalls) {
    const std::size_t link = link_index(node, port);
    flits[link] += more_flits;
    stalls[link] += more_stalls;
}

void add_chart(Page& page, const Chart& chart) {
    page.figure("chart", figure_data(chart));
}

void add_histograms(Page& page, const Choice<Bars>& latencies) {
    if (latencies.options.empty()) return;
    page.heading("Latency histogram");
    add_choice(page, "chart", latencies);
}

void add_link_maps(Page& page, const Choice<LinkMap>& maps) {
    if (maps.options.empty()) return;
    page.heading("Heat map of the links");
    page.paragraph("An arrow is the link that leaves a node that way, over the whole run. x runs right, and y down.");
    page.script(embedded::link_map_js);
    add_choice(page, "links", maps);
}

std::string with_margin(std::optional<double> value, std::optional<double> margin) {
    if (!value) return {};
    return margin ? fmt::format("{:.1f} ± {:.1f}", *value, *margin) : fmt::format("{:.1f}", *value);
}

}  // namespace ouro
