#pragma once

#include <optional>

#include "mapping/problem.hpp"
#include "traffic/random.hpp"

namespace ouro::mapping {

/// Grows a mapping like a crystal, from a random seed: the rank that is most tied to those placed goes next, to the
/// node where it costs least. Some seeds give the exact layout of a grid with flaws, holes or diagonals.
/// None if the load limit leaves a rank no node.
std::optional<Mapping> grow(const Problem& problem, double load_limit, Random& random);

}  // namespace ouro::mapping
