#include "sweep/saturation_load.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace ouro {
namespace {

/// A point, with its waiting measured in that at saturation: 0 on an idle network, and 1 there.
struct Reading {
    double load;
    std::optional<double> waiting;  ///< None if the run was saturated.
    double margin;
    bool has_interval;

    [[nodiscard]] bool is_above() const { return !waiting || *waiting > 1; }
    [[nodiscard]] bool is_surely_above() const { return !waiting || *waiting - margin > 1; }
    [[nodiscard]] bool is_surely_below() const { return waiting && *waiting + margin < 1; }
    [[nodiscard]] bool has_waiting() const { return waiting > 0.01; }

    // In the reciprocal of the waiting.
    [[nodiscard]] double distance() const { return 1 - 1 / *waiting; }
    [[nodiscard]] double chance() const { return margin / *waiting / std::min(*waiting, 1.0); }
    /// Of what this point says about saturation: its own chance, and a slope that may be a quarter off.
    [[nodiscard]] double doubt() const {
        return has_waiting() ? chance() + (chance() + std::abs(distance())) / 4 : HUGE_VAL;
    }
    [[nodiscard]] bool is_close() const {
        return has_waiting() && std::abs(distance()) <= std::clamp(chance(), 0.08, 0.15);
    }
};

std::vector<Reading> readings_of(const Curve& curve, const Saturation& idle) {
    // What is assumed of a run that is too short for an interval.
    constexpr double rough_margin = 0.4;
    const double unit = (saturation_factor - 1) * idle.zero_load_latency;
    std::vector<Reading> readings;
    for (const LoadPoint& point : curve.points) {
        const RunResult& run = *point.result;
        Reading& reading =
            readings.emplace_back(Reading{*point.load, std::nullopt, 0, run.all.latency.ci95.has_value()});
        if (run.saturated) continue;
        reading.waiting = (point.latency().value_or(idle.zero_load_latency) - idle.zero_load_latency) / unit;
        reading.margin = std::hypot(run.all.latency.ci95.value_or(rough_margin * *reading.waiting * unit),
                                    saturation_factor * idle.zero_load_margin.value_or(0)) /
                         unit;
    }
    return readings;
}

/// In a single queue, the reciprocal of the waiting is a straight line in the reciprocal of the load. Waiting grows at
/// least in proportion to the load, whatever chance makes of two points.
double slope_between(const Reading& lower, const Reading& higher) {
    const double least = higher.load / *higher.waiting;
    if (!lower.has_waiting()) return least;
    return std::max(least, (1 / *lower.waiting - 1 / *higher.waiting) / (1 / lower.load - 1 / higher.load));
}

/// Follows that line from the point that leaves the least doubt. `readings` end before the first saturated one.
void extrapolate(Crossing& crossing, std::span<const Reading> readings, double slope, double ceiling) {
    const Reading best = std::ranges::min(readings, {}, &Reading::doubt);
    // A curve may end in a cliff, which no line from below foretells.
    if (std::ranges::none_of(readings, &Reading::is_above) && !best.is_close()) return;
    const auto load_at = [&](double offset) {
        const double reciprocal = 1 / best.load + (best.distance() + offset) / slope;
        return 1 / std::max(reciprocal, 1 / ceiling);
    };
    if (best.has_interval) {
        crossing.below = load_at(best.doubt());
        crossing.above = load_at(-best.doubt());
    }
    crossing.load = std::clamp(load_at(0), crossing.below, crossing.above);
    crossing.is_interpolated = true;
    crossing.is_close = crossing.is_close || std::ranges::any_of(readings, &Reading::is_close);
}

std::optional<Crossing> crossing_of(const std::vector<Reading>& readings) {
    const auto end = readings.end();
    const auto above = std::find_if(readings.begin() + 1, end, std::mem_fn(&Reading::is_above));
    if (above == end) return std::nullopt;
    const auto sure_above = std::find_if(above, end, std::mem_fn(&Reading::is_surely_above));
    const auto saturated = std::find_if(above, end, [](const Reading& reading) { return !reading.waiting; });
    const auto load_of = [&](auto reading) { return reading == end ? 1 : reading->load; };
    auto sure_below = above - 1;
    while (sure_below != readings.begin() && !sure_below->is_surely_below()) --sure_below;

    const std::pair gap(above[-1].load, above->load);
    Crossing crossing{(gap.first + gap.second) / 2, sure_below->load, load_of(sure_above), gap};
    crossing.is_close = gap.second - gap.first <= 0.03 * gap.second;

    const auto highest = std::min(sure_above, saturated - 1);
    if (!highest->has_waiting()) return crossing;
    const double slope = slope_between(*std::min(sure_below, highest - 1), *highest);
    extrapolate(crossing, {readings.begin(), saturated}, slope, load_of(saturated));
    return crossing;
}

bool was_searched(const Curve& curve) {
    return !curve.points.empty() && curve.points.front().role == LoadPoint::Role::zero_load &&
           curve.points.front().latency() &&
           std::ranges::all_of(curve.points, [](const LoadPoint& point) { return point.result.has_value(); });
}

}  // namespace

std::optional<Saturation> saturation_of(const Curve& curve) {
    if (!was_searched(curve)) return std::nullopt;
    const Latency& idle = curve.points.front().result->all.latency;
    Saturation saturation{*idle.mean, idle.ci95};
    saturation.crossing = crossing_of(readings_of(curve, saturation));
    return saturation;
}

}  // namespace ouro
