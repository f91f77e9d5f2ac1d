#include <fmt/format.h>

#include <algorithm>

#include "sweep/load_search.hpp"
#include "sweep/study_outputs.hpp"

namespace ouro {
namespace {

std::string load_text(double load) {
    return fmt::format("{:.3g}", load);
}

bool has_predictions(const Study& study) {
    return std::ranges::any_of(study.curves, [](const Curve& curve) { return curve.prediction.has_value(); });
}

Row saturation_cells(const Curve& curve) {
    const auto saturation = saturation_of(curve);
    if (!saturation) return {"", "unknown", ""};
    const auto idle = with_margin(saturation->zero_load_latency, curve.points.front().result->all.margin);
    if (!saturation->crossing) return {idle, "above 1", ""};
    const auto [load, below, above] = *saturation->crossing;
    return {idle, load_text(load), fmt::format("{} and {}", below, above)};
}

Row result_cells(const LoadPoint& point) {
    if (!point.result) return {"", "", "", "failed"};
    const auto& run = *point.result;
    return {load_text(run.accepted_load), with_margin(run.all.latency, run.all.margin),
            run.all.p99 ? fmt::format("{:.0f}", *run.all.p99) : "", run.saturated ? "saturated" : ""};
}

/// The last cell of each row is the model's, and goes if it covers no curve.
std::vector<Row> without_idle_model(const Study& study, std::vector<Row> rows) {
    if (has_predictions(study)) return rows;
    for (auto& row : rows) row.pop_back();
    return rows;
}

}  // namespace

std::vector<Row> curve_table(const Study& study) {
    if (!study.loads.empty() || !study.curves.front().generators) return {};
    std::vector<Row> rows{{"curve", "zero-load latency", "saturation", "between", "model's saturation"}};
    for (const auto& curve : study.curves) {
        Row& row = rows.emplace_back(saturation_cells(curve));
        row.insert(row.begin(), study.label(curve));
        row.push_back(curve.prediction ? load_text(curve.prediction->saturation_load) : "");
    }
    return without_idle_model(study, rows);
}

std::vector<Row> point_table(const Study& study) {
    std::vector<Row> rows{{"point", "accepted load", "mean latency", "p99", "", "model's latency"}};
    for (const auto& curve : study.curves) {
        for (const auto& point : curve.points) {
            Row& row = rows.emplace_back(result_cells(point));
            row.insert(row.begin(), study.label(curve, point));
            row.push_back(curve.prediction && !point.model_latency ? "saturated" : with_margin(point.model_latency));
        }
    }
    return without_idle_model(study, rows);
}

}  // namespace ouro
