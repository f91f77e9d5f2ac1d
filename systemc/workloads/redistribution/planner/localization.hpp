#pragma once

#include <vector>

#include "workloads/redistribution/planner/traffic.hpp"

namespace ouro::redistribution {

/// The rank for each target that keeps in place what `problem.keep` asks for.
std::vector<int> localized_ranks(const Problem& problem);

/// The elements that stay on their rank.
Count kept_elements(const Problem& problem, const Traffic& traffic);

/// What a schedule has to carry. As in the literature, that includes what a rank sends itself, unless the problem is
/// localized.
Traffic scheduled_traffic(const Problem& problem, Traffic traffic);
inline Traffic scheduled_traffic(const Problem& problem) {
    return scheduled_traffic(problem, traffic_of(problem));
}

}  // namespace ouro::redistribution
