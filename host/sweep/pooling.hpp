#pragma once

#include <optional>
#include <vector>

#include "statistics/batch_means.hpp"
#include "sweep/saturation_load.hpp"

namespace ouro {

/// The runs of several seeds at one load. Each estimate comes from the scatter between them.
struct PooledPoint {
    std::optional<double> load;
    std::size_t seeds;
    bool saturated;  ///< With any seed. Then it has no latency.
    double offered_load;
    MeanEstimate accepted_load;
    std::optional<MeanEstimate> latency;
    std::optional<double> round_trip;
    std::optional<double> energy_per_message;
    std::optional<double> energy_per_bit;
};

/// Curves that differ only in their seed, as one.
struct PooledCurve {
    Curve options;  ///< Without points, and without a seed.
    std::vector<PooledPoint> points;
    std::optional<Saturation> saturation;
};

/// The indices of the curves, in groups that differ only in their seed.
std::vector<std::vector<std::size_t>> seed_families(const Study& study);

/// One for each family of two curves or more, with the loads that all of those have a result for.
std::vector<PooledCurve> pooled_curves(const Study& study);

}  // namespace ouro
