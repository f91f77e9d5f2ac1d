#pragma once

#include <optional>
#include <vector>

#include "sweep/study.hpp"

namespace ouro {

/// What a finished search says of a curve.
struct Saturation {
    double zero_load_latency;
    /// The load at which the mean latency is three times that, between the two points that enclose it.
    /// None if even the highest load stays below.
    struct Crossing {
        double load;
        double below;
        double above;
    };
    std::optional<Crossing> crossing;
};

/// The points to run next, given that all of the curve's own have ended; none when it is complete.
/// They depend on results alone, never on how many runs fit the machine.
std::vector<LoadPoint> next_points(const Curve& curve);

/// None if the loads were given, or a point failed.
std::optional<Saturation> saturation_of(const Curve& curve);

}  // namespace ouro
