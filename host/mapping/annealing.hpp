#pragma once

#include <cstdint>
#include <functional>

#include "mapping/problem.hpp"
#include "traffic/random.hpp"

namespace ouro::mapping {

struct Cooling {
    /// The first temperature, in units of what one step of a typical rank costs. At 1 a mapping melts.
    double heat;
    /// The work to spend. A step is a look at one partner of one rank.
    std::int64_t steps;
};

/// Simulated annealing of the hop-bytes, within the slots and the load limit, which `start` must keep to.
/// The result is no worse than `start`. `spent` is told of the steps as they go.
Mapping anneal(const Problem& problem, const Mapping& start, double load_limit, Cooling cooling, Random& random,
               const std::function<void(std::int64_t)>& spent);

}  // namespace ouro::mapping
