#pragma once

#include <memory>
#include <vector>

#include "workloads/redistribution/planner/pattern.hpp"

// The closed form for a problem that keeps its grid.
namespace ouro::redistribution {

/// Steps that are permutations of equal weights, and together carry exactly `period`, which is from `one_period`.
std::unique_ptr<Pattern> ring_pattern(const Problem& period);

/// By source, its target in a step that carries the element with these indices.
std::vector<int> ring_step_with(const Problem& problem, const Extents& element);

}  // namespace ouro::redistribution
