#include <fmt/format.h>

#include <algorithm>

#include "sweep/pooling.hpp"
#include "sweep/study_outputs.hpp"

namespace ouro {
namespace {

std::string load_text(double load) {
    return fmt::format("{:.3g}", load);
}

std::string energy_text(std::optional<double> picojoules) {
    return picojoules ? fmt::format("{:.4g}", *picojoules) : "";
}

Row saturation_row(std::string label, const std::optional<Saturation>& saturation, const Curve& curve) {
    const auto modelled = curve.prediction ? load_text(curve.prediction->saturation_load) : "";
    if (!saturation) return {label, "", "unknown", "", modelled};
    const auto idle = with_margin(saturation->zero_load_latency, saturation->zero_load_margin);
    if (!saturation->crossing) return {label, idle, "above 1", "", modelled};
    const Crossing& crossing = *saturation->crossing;
    return {std::move(label), idle, load_text(crossing.load),
            load_text(crossing.below) + " to " + load_text(crossing.above), modelled};
}

Row result_cells(const LoadPoint& point) {
    if (!point.result) return {"", "", "", "failed"};
    const RunResult& run = *point.result;
    if (run.saturated) return {load_text(run.accepted_load), "", "", "saturated"};
    const Latency& latency = run.all.latency;
    return {load_text(run.accepted_load), with_margin(latency.mean, latency.ci95),
            latency.p99 ? fmt::to_string(*latency.p99) : "", run.converged ? "" : "not converged"};
}

Row pooled_row(const std::string& label, const PooledPoint& point) {
    return {point.load ? fmt::format("{}, load {}", label, *point.load) : label,
            load_text(point.accepted_load.mean),
            point.latency ? with_margin(point.latency->mean, point.latency->margin) : "",
            "",
            point.saturated ? "saturated" : "",
            "",
            energy_text(point.energy_per_message),
            energy_text(point.energy_per_bit)};
}

/// Of the last so many columns, drops those that have only their heading.
std::vector<Row> without_empty_columns(std::vector<Row> rows, std::ptrdiff_t last) {
    const auto columns = std::ssize(rows.front());
    for (auto column = columns - 1; column >= columns - last; --column) {
        if (std::any_of(rows.begin() + 1, rows.end(), [&](const Row& row) { return !row[column].empty(); })) continue;
        for (Row& row : rows) row.erase(row.begin() + column);
    }
    return rows;
}

}  // namespace

std::vector<Row> curve_table(const Study& study) {
    if (!study.loads.empty() || !study.curves.front().generators) return {};
    std::vector<Row> rows{{"curve", "zero-load latency", "saturation", "95 % interval", "model's saturation"}};
    for (const auto& curve : study.curves)
        rows.push_back(saturation_row(study.label(curve), saturation_of(curve), curve));
    for (const auto& pooled : pooled_curves(study)) {
        rows.push_back(saturation_row(study.label(pooled.options) + ", all seeds", pooled.saturation, pooled.options));
    }
    return without_empty_columns(rows, 1);
}

std::vector<Row> point_table(const Study& study) {
    std::vector<Row> rows{
        {"point", "accepted load", "mean latency", "p99", "", "model's latency", "pJ a message", "pJ a bit"}};
    for (const auto& curve : study.curves) {
        for (const auto& point : curve.points) {
            Row& row = rows.emplace_back(result_cells(point));
            row.insert(row.begin(), study.label(curve, point));
            row.push_back(curve.prediction && !point.model_latency ? "saturated" : with_margin(point.model_latency));
            row.push_back(energy_text(point.result ? point.result->energy_per_message() : std::nullopt));
            row.push_back(energy_text(point.result ? point.result->energy_per_bit() : std::nullopt));
        }
    }
    for (const auto& pooled : pooled_curves(study)) {
        const auto label = study.label(pooled.options) + ", all seeds";
        for (const auto& point : pooled.points) rows.push_back(pooled_row(label, point));
    }
    return without_empty_columns(rows, 3);
}

}  // namespace ouro
