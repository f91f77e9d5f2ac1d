#pragma once

#include <optional>

#include "mapping/problem.hpp"
#include "mapping/rank_grid.hpp"
#include "traffic/random.hpp"

namespace ouro::mapping {

/// Folds a grid onto a torus whose nodes have `slots` each, with as few hop-bytes as it can find.
/// None if the grid's sides do not divide up among the torus's.
std::optional<Mapping> fold_grid(const RankGrid& grid, const Torus& torus, int slots, Random& random);

}  // namespace ouro::mapping
