#pragma once

#include <span>
#include <vector>

#include "workloads/redistribution/planner/problem.hpp"

namespace ouro::redistribution {

struct RoutedMessage {
    int target;
    Count length;
    std::vector<int> links;  ///< None if it stays on its node.
};

/// A permutation, by source.
using RoutedStep = std::span<const RoutedMessage>;

/// When messages arrive, in the time that one element takes alone.
struct Pace {
    double last = 0;
    double mean = 0;
    Count effort = 0;  ///< The work of estimating, in messages looked at.

    /// The mean breaks ties, of which the last arrival alone has too many to guide a search.
    [[nodiscard]] double score() const { return last + mean; }
};

/// A rank sends its next message once it has received that of the step before, and a message flows at an equal share of
/// its busiest link. `receivers` has, for each target, its rank's place among the sources, or -1.
Pace estimated_pace(std::span<const RoutedStep> steps, std::span<const int> receivers, int link_count);

}  // namespace ouro::redistribution
