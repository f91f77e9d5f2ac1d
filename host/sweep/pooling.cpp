#include "sweep/pooling.hpp"

#include <algorithm>
#include <map>

namespace ouro {
namespace {

std::vector<std::string> values_without_seed(const Study& study, const Curve& curve) {
    auto values = curve.values;
    for (std::size_t index = 0; index < values.size(); ++index) {
        if (study.axes[index].key == "seed") values[index].clear();
    }
    return values;
}

std::optional<PooledPoint> pooled_point(const std::vector<const Curve*>& seeds, std::optional<double> load) {
    PooledPoint pooled{load, seeds.size()};
    std::vector<double> accepted;
    std::vector<double> latencies;
    pooled.round_trip = pooled.energy_per_message = pooled.energy_per_bit = 0;
    const auto add_to_mean = [&](std::optional<double>& mean, std::optional<double> value) {
        mean = mean && value ? std::optional(*mean + *value / static_cast<double>(seeds.size())) : std::nullopt;
    };
    for (const Curve* curve : seeds) {
        const auto point = std::ranges::find(curve->points, load, &LoadPoint::load);
        if (point == curve->points.end() || !point->result) return std::nullopt;
        pooled.saturated = pooled.saturated || point->result->saturated;
        pooled.offered_load += point->result->offered_load / static_cast<double>(seeds.size());
        accepted.push_back(point->result->accepted_load);
        if (point->latency()) latencies.push_back(*point->latency());
        add_to_mean(pooled.round_trip, point->result->round_trip.mean);
        add_to_mean(pooled.energy_per_message, point->result->energy_per_message());
        add_to_mean(pooled.energy_per_bit, point->result->energy_per_bit());
    }
    pooled.accepted_load = estimate_from_replicas(accepted);
    if (latencies.size() == seeds.size()) pooled.latency = estimate_from_replicas(latencies);
    return pooled;
}

std::optional<Saturation> pooled_saturation(const std::vector<const Curve*>& seeds) {
    std::vector<double> idle;
    std::vector<double> loads;
    double common_doubt = 0;
    for (const Curve* curve : seeds) {
        const auto own = saturation_of(*curve);
        if (!own) return std::nullopt;
        idle.push_back(own->zero_load_latency);
        if (!own->crossing) continue;
        loads.push_back(own->crossing->load);
        // Seeds that all end in the middle of one gap agree, but know no more than one of them.
        const auto [from, to] = own->crossing->gap;
        if (!own->crossing->is_interpolated) common_doubt = std::max(common_doubt, (to - from) / 2);
    }
    const MeanEstimate latency = estimate_from_replicas(idle);
    Saturation pooled{latency.mean, latency.margin};
    if (loads.empty()) return pooled;
    const bool may_be_higher = loads.size() < seeds.size();
    loads.resize(seeds.size(), 1);
    const MeanEstimate load = estimate_from_replicas(loads);
    const double margin = std::max(load.margin, common_doubt);
    pooled.crossing = {load.mean, std::max(load.mean - margin, 0.0),
                       may_be_higher ? 1 : std::min(load.mean + margin, 1.0)};
    return pooled;
}

}  // namespace

std::vector<std::vector<std::size_t>> seed_families(const Study& study) {
    std::vector<std::vector<std::size_t>> families;
    std::map<std::vector<std::string>, std::size_t> places;
    for (std::size_t index = 0; index < study.curves.size(); ++index) {
        const auto [place, is_new] = places.emplace(values_without_seed(study, study.curves[index]), families.size());
        if (is_new) families.emplace_back();
        families[place->second].push_back(index);
    }
    return families;
}

std::vector<PooledCurve> pooled_curves(const Study& study) {
    std::vector<PooledCurve> curves;
    for (const auto& family : seed_families(study)) {
        if (family.size() < 2) continue;
        const auto seeds = study.curves_at(family);
        const Curve& first = *seeds.front();
        PooledCurve pooled{{values_without_seed(study, first), first.torus}, {}, pooled_saturation(seeds)};
        for (const LoadPoint& point : first.points) {
            if (const auto all = pooled_point(seeds, point.load)) pooled.points.push_back(*all);
        }
        curves.push_back(std::move(pooled));
    }
    return curves;
}

}  // namespace ouro
