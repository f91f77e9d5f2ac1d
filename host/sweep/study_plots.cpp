#include "sweep/study_plots.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "sweep/pooling.hpp"

namespace ouro {
namespace {

constexpr const char* load_title = "Offered load (flits per node per cycle)";
constexpr const char* latency_title = "Mean latency (cycles)";

/// What is drawn of a curve, or of the seeds that are pooled in its place.
struct Drawn {
    const Curve* options;
    const Curve* modelled;
    std::optional<Saturation> saturation;
    std::vector<Series::Sample> latencies;
    std::vector<Series::Sample> accepted;
};

Drawn drawn_from(const Curve& curve) {
    Drawn drawn{&curve, &curve, saturation_of(curve)};
    for (const LoadPoint& point : curve.points) {
        if (!point.result) continue;
        const double load = point.load.value_or(point.result->offered_load);
        if (point.latency()) drawn.latencies.push_back({load, *point.latency(), point.result->all.latency.ci95});
        drawn.accepted.push_back({load, point.result->accepted_load});
    }
    return drawn;
}

Drawn drawn_from(const PooledCurve& curve, const Curve& first_seed) {
    Drawn drawn{&curve.options, &first_seed, curve.saturation};
    for (const PooledPoint& point : curve.points) {
        const double load = point.load.value_or(point.offered_load);
        if (point.latency) drawn.latencies.push_back({load, point.latency->mean, point.latency->margin});
        drawn.accepted.push_back({load, point.accepted_load.mean, point.accepted_load.margin});
    }
    return drawn;
}

bool is_factor(const SweepAxis& axis) {
    return axis.varies() && axis.key != "seed";
}

/// A series without samples. Factors after the second tell the markers apart further.
Series series_for(const Study& study, const Curve& curve, const SweepAxis* without = nullptr) {
    Series series{study.label(curve, without)};
    int factors = 0;
    for (const SweepAxis& axis : study.axes) {
        if (!is_factor(axis) || &axis == without) continue;
        const auto found = std::ranges::find(axis.values, curve.values[&axis - study.axes.data()]);
        const std::size_t level = found == axis.values.end() ? 0 : found - axis.values.begin();
        if (++factors == 1) {
            series.colour = level;
        } else {
            series.marker = series.marker * axis.values.size() + level;
        }
    }
    // A lone factor takes both, which also tells the curves apart in black and white.
    if (factors == 1) series.marker = series.colour;
    return series;
}

/// Latencies far past saturation would flatten the rest of the picture.
std::optional<double> latency_ceiling(const std::vector<Drawn>& curves) {
    double ceiling = 0;
    for (const Drawn& curve : curves) {
        const double most = curve.saturation ? 4 * curve.saturation->zero_load_latency : HUGE_VAL;
        for (const auto& sample : curve.latencies) ceiling = std::max(ceiling, std::min(1.2 * sample.y, most));
    }
    if (ceiling <= 0) return std::nullopt;
    const double step = std::pow(10, std::floor(std::log10(ceiling / 2)));
    return std::ceil(ceiling / step) * step;
}

Chart latency_against_load(const Study& study, const std::vector<Drawn>& curves) {
    Chart chart{load_title, latency_title, {}, latency_ceiling(curves)};
    for (const Drawn& curve : curves) {
        Series series = series_for(study, *curve.options);
        series.samples = curve.latencies;
        chart.series.push_back(series);
        if (!curve.modelled->prediction) continue;
        chart.series.push_back(
            {series.label + ": model", Series::Style::dashes, series.colour, curve.modelled->prediction->latencies});
    }
    return chart;
}

Chart accepted_against_offered(const Study& study, const std::vector<Drawn>& curves) {
    Chart chart{load_title, "Accepted load (flits per node per cycle)"};
    for (const Drawn& curve : curves)
        chart.series.emplace_back(series_for(study, *curve.options)).samples = curve.accepted;
    return chart;
}

/// For curves of one point each.
Chart latency_against_option(const Study& study, const std::vector<Drawn>& curves, const SweepAxis& axis) {
    Chart chart{axis.key, latency_title, {}, std::nullopt, axis.values};
    std::map<std::string, std::size_t> series_by_label;
    for (const Drawn& curve : curves) {
        const auto place = std::ranges::find(axis.values, curve.options->values[&axis - study.axes.data()]);
        if (place == axis.values.end() || curve.latencies.empty()) continue;
        const Series series = series_for(study, *curve.options, &axis);
        const auto [entry, is_new] = series_by_label.emplace(series.label, chart.series.size());
        if (is_new) chart.series.push_back(series);
        auto& sample = chart.series[entry->second].samples.emplace_back(curve.latencies.front());
        sample.x = static_cast<double>(place - axis.values.begin());
    }
    return chart;
}

}  // namespace

std::vector<Plot> plots_of(const Study& study) {
    const auto pooled = pooled_curves(study);
    auto next_pooled = pooled.begin();
    std::vector<Drawn> curves;
    for (const auto& family : seed_families(study)) {
        const Curve& first = study.curves[family.front()];
        curves.push_back(family.size() == 1 ? drawn_from(first) : drawn_from(*next_pooled++, first));
    }

    std::vector<Plot> plots;
    const bool single_points = study.loads.size() == 1 || !study.curves.front().generators;
    for (const SweepAxis& axis : study.axes) {
        if (!single_points || !is_factor(axis)) continue;
        plots.push_back({"Latency against " + axis.key, "latency-by-" + axis.key + ".svg",
                         latency_against_option(study, curves, axis)});
    }
    plots.push_back({"Latency against load", "latency.svg", latency_against_load(study, curves)});
    if (!single_points) plots.push_back({"Accepted load", "accepted.svg", accepted_against_offered(study, curves)});
    return plots;
}

}  // namespace ouro
