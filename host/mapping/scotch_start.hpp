#pragma once

#include <vector>

#include "mapping/problem.hpp"

namespace ouro::mapping {

/// What `scotch_gmap -Cd -b0 -cbq` gives, with another seed for each `attempt`, on the box of these sides at the
/// torus's origin. Scotch spreads the ranks evenly, and knows nothing of slots or speeds.
Mapping scotch_mapping(const TrafficGraph& traffic, const Torus& torus, const Coordinates& box, int attempt);

/// The sides of a box that is about as small and as round as one of `nodes` nodes can be.
Coordinates box_of(int nodes, const Torus& torus);

}  // namespace ouro::mapping
