#pragma once

#include <optional>
#include <span>
#include <vector>

#include "sweep/study.hpp"

// The points that a curve asks for depend on results alone, never on how many runs fit the machine.
namespace ouro {

/// The points to run next in search of saturation, given that all of the curve's own have ended; none once it is
/// known, or a point has failed.
std::vector<LoadPoint> searching_points(const Curve& curve);

/// The points below saturation that complete curves whose search is over. Curves that differ only in their seed get
/// the same ones, so that they can be pooled. The point near 80 % of saturation maps the links.
std::vector<LoadPoint> filling_points(std::span<const Curve* const> seeds);

}  // namespace ouro
