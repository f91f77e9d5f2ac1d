#include "report/figures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <nlohmann/json.hpp>
#include <utility>

#include "embedded/link_map_js.hpp"
#include "embedded/source_map_js.hpp"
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
        entry["ink"] = series.ink();
        entry["marker"] = series.marker;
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
    data["mesh"] = map.torus.is_mesh();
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

std::string_view Series::ink() const {
    static constexpr std::array inks{"#1d5fbf", "#d9780a", "#0b9488", "#c62839", "#6f42a8",
                                     "#8a4b1f", "#d05fa2", "#5b6472", "#8a9a00"};
    return inks[colour % inks.size()];
}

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

void add_source_map(Page& page, const Torus& torus, const std::vector<SourceFigures>& sources) {
    Json data;
    const auto add = [&](const char* name, const auto& member) {
        Json values = Json::array();
        for (const SourceFigures& source : sources) {
            const std::optional<double> value = source.served_share ? source.*member : std::optional<double>();
            values.push_back(value ? Json(*value) : Json());
        }
        if (std::count(values.begin(), values.end(), nullptr) == std::ssize(values)) return;
        Json& measure = data["measures"].emplace_back();
        measure["name"] = name;
        measure["values"] = std::move(values);
    };
    add("cycles of mean latency", &SourceFigures::latency);
    add("flits per cycle accepted", &SourceFigures::accepted_load);
    add("of its offered load served", &SourceFigures::served_share);
    if (data.is_null()) return;
    data["sides"] = {torus.side(0), torus.side(1)};
    page.heading("Service of the sources");
    page.paragraph("A tile is a node, coloured by what became of the messages that it sent. x runs right, and y down.");
    page.script(embedded::source_map_js);
    page.figure("sources", data);
}

std::string with_margin(std::optional<double> value, std::optional<double> margin) {
    if (!value) return {};
    if (!margin) return fmt::format("{:.1f}", *value);
    return fmt::format("{0:.{2}f} ± {1:.{2}f}", *value, *margin, *margin < 0.095 ? 2 : 1);
}

}  // namespace ouro
