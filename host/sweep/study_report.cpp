#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "sweep/load_search.hpp"
#include "sweep/study_outputs.hpp"

namespace ouro {
namespace {

constexpr const char* load_title = "Offered load (flits per node per cycle)";
constexpr const char* latency_title = "Mean latency (cycles)";

std::string study_title(const Study& study) {
    std::vector<std::string> varied;
    for (const auto& axis : study.axes) {
        if (axis.varies()) varied.push_back(axis.key);
    }
    if (study.loads.size() != 1 && study.curves.front().generators) varied.emplace_back("load");
    return varied.empty() ? "Sweep of one point" : fmt::format("Sweep of {}", fmt::join(varied, ", "));
}

std::string command_of(const Study& study) {
    std::string text = "ouro sweep";
    for (const auto& axis : study.axes) {
        if (!axis.incidental) text += fmt::format(" --{} {}", axis.key, fmt::join(axis.values, ","));
    }
    return study.loads.empty() ? text : fmt::format("{} --load {}", text, fmt::join(study.loads, ","));
}

Series::Sample latency_sample(double x, const LoadPoint& point) {
    return {x, *point.latency(), point.result->all.margin};
}

double load_of(const LoadPoint& point) {
    return point.load.value_or(point.result->offered_load);
}

/// Past saturation latencies only tell how long the run was, and would flatten the rest of the picture.
std::optional<double> latency_ceiling(const Study& study) {
    double ceiling = 0;
    for (const auto& curve : study.curves) {
        const auto saturation = saturation_of(curve);
        for (const auto& point : curve.points) {
            if (!point.latency() || point.result->saturated) continue;
            const double needed = 1.2 * *point.latency();
            ceiling = std::max(ceiling, saturation ? std::min(needed, 4 * saturation->zero_load_latency) : needed);
        }
    }
    if (ceiling <= 0) return std::nullopt;
    const double step = std::pow(10, std::floor(std::log10(ceiling / 2)));
    return std::ceil(ceiling / step) * step;
}

Chart latency_against_load(const Study& study) {
    Chart chart{load_title, latency_title, {}, latency_ceiling(study)};
    for (std::size_t index = 0; index < study.curves.size(); ++index) {
        const auto& curve = study.curves[index];
        Series measured{study.label(curve), Series::Style::line, index};
        for (const auto& point : curve.points) {
            if (!point.latency()) continue;
            measured.samples.push_back(latency_sample(load_of(point), point));
            if (point.result->saturated && point.latency() > chart.top && chart.top) break;
        }
        chart.series.push_back(measured);
        if (!curve.prediction) continue;
        chart.series.push_back({measured.label + ": model", Series::Style::dashes, index, curve.prediction->latencies});
    }
    return chart;
}

Chart accepted_against_offered(const Study& study) {
    Chart chart{load_title, "Accepted load (flits per node per cycle)"};
    for (const auto& curve : study.curves) {
        Series series{study.label(curve), Series::Style::line, chart.series.size()};
        for (const auto& point : curve.points) {
            if (point.result) series.samples.push_back({load_of(point), point.result->accepted_load});
        }
        chart.series.push_back(series);
    }
    return chart;
}

/// For curves of one point each.
Chart latency_against_option(const Study& study, const SweepAxis& axis) {
    Chart chart{axis.key, latency_title, {}, std::nullopt, axis.values};
    std::map<std::string, std::size_t> series_by_label;
    for (const auto& curve : study.curves) {
        const auto place = std::ranges::find(axis.values, curve.values[&axis - study.axes.data()]);
        if (place == axis.values.end() || !curve.points.front().latency()) continue;
        const auto [entry, is_new] = series_by_label.emplace(study.label(curve, &axis), chart.series.size());
        if (is_new) chart.series.push_back({entry->first, Series::Style::line, entry->second});
        const auto x = static_cast<double>(place - axis.values.begin());
        chart.series[entry->second].samples.push_back(latency_sample(x, curve.points.front()));
    }
    return chart;
}

void add_curves(Page& page, const Study& study) {
    const bool single_points = study.loads.size() == 1 || !study.curves.front().generators;
    for (const auto& axis : study.axes) {
        if (!single_points || !axis.varies()) continue;
        page.heading("Latency against " + axis.key);
        add_chart(page, latency_against_option(study, axis));
    }
    page.heading("Latency against load");
    page.paragraph(
        "Whiskers are 95 % confidence intervals. Saturation is where the mean latency is three times that at zero "
        "load. A click in the legend hides a curve.");
    add_chart(page, latency_against_load(study));
    if (const auto rows = curve_table(study); !rows.empty()) page.table(rows);
    if (single_points) return;
    page.heading("Accepted load");
    add_chart(page, accepted_against_offered(study));
}

void add_failures(Page& page, const Study& study) {
    std::vector<Row> rows{{"point", "cause"}};
    for (const auto& curve : study.curves) {
        for (const auto& point : curve.points) {
            if (!point.result) rows.push_back({study.label(curve, point), point.error});
        }
    }
    if (rows.size() == 1) return;
    page.heading("Points that failed");
    page.table(rows);
}

void add_point_details(Page& page, const Study& study) {
    constexpr std::size_t most_histograms = 1000;
    Choice<Bars> histograms;
    Choice<LinkMap> maps;
    for (const auto& curve : study.curves) {
        for (const auto& point : curve.points) {
            if (point.links) maps.options.emplace_back(study.label(curve, point), *point.links);
            if (!point.latency() || histograms.options.size() == most_histograms) continue;
            if (point.links && maps.options.size() == 1) histograms.first = histograms.options.size();
            histograms.options.emplace_back(study.label(curve, point), point.result->histogram);
        }
    }
    add_histograms(page, histograms);
    add_link_maps(page, maps);
}

}  // namespace

std::string study_report(const Study& study) {
    Page page;
    page.paragraph(command_of(study));
    add_failures(page, study);
    add_curves(page, study);
    add_point_details(page, study);
    page.folded_table("Every point", point_table(study));
    return page.html(study_title(study));
}

}  // namespace ouro
