#pragma once

#include <vector>

#include "workloads/redistribution/planner/traffic.hpp"

namespace ouro::redistribution {

/// By source, its target in the permutation that carries the most.
std::vector<int> heaviest_permutation(const Traffic& traffic);

}  // namespace ouro::redistribution
