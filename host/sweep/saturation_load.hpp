#pragma once

#include <optional>
#include <utility>

#include "sweep/study.hpp"

namespace ouro {

/// The load at which a curve's mean latency is `saturation_factor` times that at zero load, or its backlog grows.
struct Crossing {
    double load;
    /// Its 95 % interval, which allows for chance and for the distance to the points.
    double below;
    double above;

    // For the search.
    std::pair<double, double> gap{};  ///< The loads of the neighbouring points that lie on either side.
    bool is_interpolated = false;     ///< From latencies; if not, `load` is only the middle of the gap.
    bool is_close = false;            ///< A point lies so near that a nearer one would tell no more.
};

struct Saturation {
    double zero_load_latency;
    std::optional<double> zero_load_margin;
    std::optional<Crossing> crossing;  ///< None if even the highest load stays below.
};

/// None if the loads were given, or a point failed.
std::optional<Saturation> saturation_of(const Curve& curve);

}  // namespace ouro
