#include "sweep/load_search.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <string>

namespace ouro {
namespace {

/// The search ends when the loads on either side of saturation differ by this share.
constexpr double resolution = 0.03;

double with_digits(double load, int digits) {
    return std::min(std::stod(fmt::format("{:.{}g}", load, digits)), 1.0);
}

std::vector<LoadPoint> points_at(std::vector<double> loads) {
    for (double& load : loads) load = with_digits(load, 3);
    loads.erase(std::unique(loads.begin(), loads.end()), loads.end());
    std::vector<LoadPoint> points(loads.size());
    for (std::size_t index = 0; index < loads.size(); ++index) points[index].load = loads[index];
    return points;
}

/// So light that messages seldom meet, and long enough to see thousands. Idle cycles cost nothing.
LoadPoint zero_load_point(const Curve& curve) {
    constexpr double flits_per_cycle = 0.01;
    constexpr double flits_to_deliver = 200'000;
    const auto [packet_flits, copies] = *curve.generators;
    const double messages = std::clamp(flits_to_deliver / (packet_flits * copies), 50.0, 5000.0);
    // A plan that sends each copy apart keeps the source busy for all of them.
    const double load = with_digits(flits_per_cycle / curve.torus.node_count() / std::sqrt(copies), 1);
    return {load, std::llround(messages * packet_flits / (load * curve.torus.node_count()))};
}

/// The load that would fill every link, if the traffic spread evenly over them.
double even_spread_bound(const Curve& curve) {
    const Measured& idle = *curve.points.front().result;
    const double flits = static_cast<double>(idle.all.count) * curve.generators->packet_flits;
    return std::min(1.0, curve.torus.ports() * flits / std::max(static_cast<double>(idle.flit_hops), 1.0));
}

bool was_searched(const Curve& curve) {
    return !curve.points.empty() && curve.points.front().window && curve.points.front().latency() &&
           std::ranges::all_of(curve.points, [](const LoadPoint& point) { return point.result.has_value(); });
}

std::optional<Saturation::Crossing> crossing_of(const std::vector<LoadPoint>& points, double limit) {
    const auto above = std::find_if(points.begin() + 1, points.end(), [&](const LoadPoint& point) {
        return point.result->saturated || point.latency() > limit;
    });
    if (above == points.end()) return std::nullopt;
    const auto below = above - 1;
    double share = 0.5;
    if (below->latency() && above->latency() > limit) {
        // Near saturation it is the reciprocal of the latency that falls in a straight line.
        share = (1 / *below->latency() - 1 / limit) / (1 / *below->latency() - 1 / *above->latency());
    }
    return Saturation::Crossing{std::lerp(*below->load, *above->load, share), *below->load, *above->load};
}

/// Fills the gaps that the search has left below `top`. The point near 80 % of it maps the links.
std::vector<LoadPoint> filling_points(const Curve& curve, double top) {
    const auto has_point_within = [&](double load, double distance) {
        return std::ranges::any_of(curve.points,
                                   [&](const LoadPoint& point) { return std::abs(*point.load - load) <= distance; });
    };
    std::vector<double> loads;
    for (const double share : {0.15, 0.3, 0.45, 0.6, 0.7, 0.9}) {
        if (!has_point_within(share * top, 0.05 * top)) loads.push_back(share * top);
    }
    auto points = points_at(loads);
    double mapped = with_digits(0.8 * top, 3);
    while (has_point_within(mapped, 0)) mapped = with_digits(0.99 * mapped, 3);
    points.push_back({.load = mapped, .maps_links = true});
    return points;
}

}  // namespace

std::vector<LoadPoint> next_points(const Curve& curve) {
    if (curve.points.empty()) return {zero_load_point(curve)};
    const auto saturation = saturation_of(curve);
    if (!saturation || std::ranges::any_of(curve.points, &LoadPoint::maps_links)) return {};
    const double highest = *curve.points.back().load;
    if (curve.points.size() == 1) {
        const double bound = std::max(even_spread_bound(curve), 16 * highest);
        return points_at({bound / 8, bound / 4, bound / 2});
    }
    if (!saturation->crossing) return highest < 1 ? points_at({1.4 * highest, 2 * highest}) : filling_points(curve, 1);
    const auto [load, below, above] = *saturation->crossing;
    if (above - below <= resolution * above) return filling_points(curve, load);
    return points_at({std::lerp(below, above, 1.0 / 3), std::lerp(below, above, 2.0 / 3)});
}

std::optional<Saturation> saturation_of(const Curve& curve) {
    if (!was_searched(curve)) return std::nullopt;
    const double zero_load_latency = *curve.points.front().latency();
    return Saturation{zero_load_latency, crossing_of(curve.points, saturation_factor * zero_load_latency)};
}

}  // namespace ouro
