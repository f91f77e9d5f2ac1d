#include "sweep/load_search.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <string>

#include "sweep/saturation_load.hpp"

namespace ouro {
namespace {

double with_digits(double load, int digits) {
    return std::min(std::stod(fmt::format("{:.{}g}", load, digits)), 1.0);
}

bool has_point_within(const Curve& curve, double load, double distance) {
    return std::ranges::any_of(curve.points,
                               [&](const LoadPoint& point) { return std::abs(*point.load - load) <= distance; });
}

/// Most points need only show the shape of the curve. Scouts need only show the way, which a number of messages does.
std::uint64_t flit_hops_for(const Curve& curve, LoadPoint::Role role) {
    constexpr std::uint64_t share_for_most = 16;
    constexpr double bursts_for_scouts = 200'000;
    const std::uint64_t all = *curve.generators->flit_hop_limit;
    if (role == LoadPoint::Role::deciding) return all;
    std::uint64_t limit = all / share_for_most;
    if (role == LoadPoint::Role::scouting) {
        const RunResult& idle = *curve.points.front().result;
        const double of_a_burst = curve.generators->burst * static_cast<double>(idle.window_flit_hops) /
                                  static_cast<double>(idle.all.messages);
        limit = static_cast<std::uint64_t>(std::min(static_cast<double>(limit), bursts_for_scouts * of_a_burst));
    }
    return std::max<std::uint64_t>(limit, 1);
}

/// No point needs a latency far past saturation.
LoadPoint point_at(const Curve& curve, double load, LoadPoint::Role role) {
    LoadPoint point{.load = load, .role = role};
    if (!curve.generators->flit_hop_limit) return point;
    const double too_slow = (saturation_factor + 1) * *curve.points.front().latency();
    point.options = {{"flit-hop-limit", fmt::to_string(flit_hops_for(curve, role))},
                     {"latency-limit", fmt::format("{:.0f}", too_slow)}};
    return point;
}

std::vector<LoadPoint> scouts_at(const Curve& curve, const std::vector<double>& loads) {
    std::vector<LoadPoint> points;
    for (const double exact : loads) {
        const double load = with_digits(exact, 3);
        if (has_point_within(curve, load, 0) || (!points.empty() && points.back().load == load)) continue;
        points.push_back(point_at(curve, load, LoadPoint::Role::scouting));
    }
    return points;
}

/// So light that not even bursts meet, and long enough to see thousands of messages. Idle cycles cost nothing.
LoadPoint zero_load_point(const Curve& curve) {
    constexpr double flits_per_cycle = 1e-5;
    constexpr double flits_to_deliver = 200'000;
    const auto& traffic = *curve.generators;
    const double affordable = flits_to_deliver / (traffic.flits * traffic.copies);
    const double messages =
        std::max(std::clamp(affordable, 50.0, 5000.0), std::min(20 * traffic.burst, 200 * affordable));
    const double flits = messages * traffic.flits;
    const double load =
        with_digits(std::max(flits_per_cycle, 2 * flits / longest_window) / curve.torus.node_count(), 1);
    return {load,
            LoadPoint::Role::zero_load,
            {{"cycles", fmt::to_string(std::llround(flits / (load * curve.torus.node_count())))},
             {"max-cycles", ""},
             {"flit-hop-limit", ""},
             {"latency-limit", ""}}};
}

/// The load that would fill every link, if the traffic spread evenly over them.
double even_spread_bound(const Curve& curve) {
    const RunResult& idle = *curve.points.front().result;
    const double flits =
        *curve.points.front().load * static_cast<double>(idle.window_cycles) * curve.torus.node_count();
    return std::min(1.0, curve.torus.ports() * flits / std::max(static_cast<double>(idle.window_flit_hops), 1.0));
}

/// Two points inside the gap that saturation lies in: close to where it is expected, or else at the thirds.
std::vector<LoadPoint> closing_points(const Curve& curve, const Crossing& crossing) {
    const auto [from, to] = crossing.gap;
    const double expected = crossing.is_interpolated ? std::clamp(crossing.load, from, to) : (from + to) / 2;
    const double apart = (to - from) / (crossing.is_interpolated ? 12 : 6);
    const double middle = std::clamp(expected, from + 2 * apart, to - 2 * apart);
    return scouts_at(curve, {middle - apart, middle + apart});
}

/// Where queues remember for so long that no short run near saturation got an interval, a run a little below it
/// converges several times sooner.
double deciding_load(const Curve& curve, const Crossing& crossing) {
    const double below = (1 - std::min(curve.generators->precision, 0.05)) * crossing.load;
    const bool forgets_soon = std::ranges::any_of(
        curve.points, [&](const LoadPoint& point) { return point.load > below && point.result->all.latency.ci95; });
    return forgets_soon ? crossing.load : below;
}

/// One long run, where short ones leave too much to chance.
std::vector<LoadPoint> deciding_points(const Curve& curve, const Crossing& crossing) {
    const auto tries = std::ranges::count(curve.points, LoadPoint::Role::deciding, &LoadPoint::role);
    const bool is_known = crossing.above - crossing.below <= 2 * curve.generators->precision * crossing.load;
    const bool was_aimed_well = std::ranges::any_of(curve.points, [&](const LoadPoint& point) {
        return point.role == LoadPoint::Role::deciding && point.latency() &&
               std::abs(*point.load / crossing.load - 1) < 0.15;
    });
    if (!curve.generators->flit_hop_limit || is_known || was_aimed_well || tries >= 2) return {};
    double load = with_digits(deciding_load(curve, crossing), 3);
    while (has_point_within(curve, load, 0)) load = with_digits(0.998 * load, 4);
    return {point_at(curve, load, LoadPoint::Role::deciding)};
}

}  // namespace

std::vector<LoadPoint> searching_points(const Curve& curve) {
    constexpr std::size_t most_points = 24;
    if (curve.points.empty()) return {zero_load_point(curve)};
    const auto saturation = saturation_of(curve);
    if (!saturation) return {};
    if (curve.points.size() == 1) {
        const double bound = even_spread_bound(curve);
        return scouts_at(curve, {bound / 4, bound / 2});
    }
    const double highest = *curve.points.back().load;
    if (!saturation->crossing) return scouts_at(curve, {1.4 * highest, 2 * highest});
    const Crossing& crossing = *saturation->crossing;
    const bool has_decided = std::ranges::count(curve.points, LoadPoint::Role::deciding, &LoadPoint::role) > 0;
    if (!crossing.is_close && !has_decided && curve.points.size() < most_points) {
        if (auto points = closing_points(curve, crossing); !points.empty()) return points;
    }
    return deciding_points(curve, crossing);
}

std::vector<LoadPoint> filling_points(std::span<const Curve* const> seeds) {
    double top = 0;
    for (const Curve* curve : seeds) {
        const auto saturation = saturation_of(*curve);
        if (!saturation) return {};
        top += (saturation->crossing ? saturation->crossing->load : 1) / static_cast<double>(seeds.size());
    }
    std::vector<LoadPoint> points;
    // The slowest first, so that no core is left idle at the end.
    for (const double share : {1.0, 0.9, 0.8, 0.7, 0.6, 0.45, 0.3, 0.15}) {
        const bool maps_links = share == 0.8;
        const bool is_covered = share == 1 || has_point_within(*seeds.front(), share * top, 0.05 * top);
        if (seeds.size() == 1 && is_covered && !maps_links) continue;
        double load = with_digits(share * top, 3);
        while (std::ranges::any_of(seeds, [&](const Curve* curve) { return has_point_within(*curve, load, 0); })) {
            load = with_digits(0.99 * load, 3);
        }
        points.push_back(point_at(*seeds.front(), load, LoadPoint::Role::filling));
        points.back().maps_links = maps_links;
    }
    return points;
}

}  // namespace ouro
