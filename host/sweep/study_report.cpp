#include <fmt/format.h>

#include "sweep/study_outputs.hpp"
#include "sweep/study_plots.hpp"

namespace ouro {
namespace {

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

void add_curves(Page& page, const Study& study) {
    if (const auto rows = curve_table(study); !rows.empty()) {
        page.heading("Saturation");
        page.paragraph("Saturation is where the mean latency is three times that at zero load.");
        page.table(rows);
    }
    page.paragraph("Whiskers are 95 % confidence intervals. A click in a legend hides a curve.");
    for (const Plot& plot : plots_of(study)) {
        page.heading(plot.title);
        add_chart(page, plot.chart);
    }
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
            histograms.options.emplace_back(study.label(curve, point), point.result->all.latency.bars);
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
