#pragma once

#include <optional>
#include <vector>

#include "workloads/redistribution/planner/problem.hpp"

// How many elements go from where to where. The time to count them does not grow with the array.
namespace ouro::redistribution {

/// Elements by source, then target. It is square: the smaller grid is padded with zeros.
using Traffic = std::vector<std::vector<Count>>;

Traffic traffic_of(const Problem& problem);

/// The most that one source sends or one target receives. No schedule costs less.
Count lower_bound(const Traffic& traffic);

/// Along one axis: how many of the elements on `place` lie on each place of `other`.
std::vector<Count> shared_along(Count elements, const Cyclic& own, int place, const Cyclic& other);

/// How many of the elements on `place` lie on each place of `other`.
std::vector<Count> shared_with(const Extents& elements, const Layout& own, int place, const Layout& other);

/// One period of the problem, with each axis counted in pieces: the longest that no block boundary cuts.
/// Nothing if that is more than `max_elements`.
std::optional<Problem> one_period(const Problem& problem);

}  // namespace ouro::redistribution
