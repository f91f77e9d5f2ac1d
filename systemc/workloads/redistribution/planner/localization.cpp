#include "workloads/redistribution/planner/localization.hpp"

#include "workloads/redistribution/planner/assignment.hpp"
#include "workloads/redistribution/planner/ring.hpp"

namespace ouro::redistribution {
namespace {

/// Gives each target to the rank of the source that is paired with it. Where the target grid is the larger, the rest
/// go to those of its ranks that hold no source.
std::vector<int> ranks_of_paired(const Problem& problem, const std::vector<int>& target_of) {
    std::vector<int> ranks = problem.from.ranks;
    for (const int rank : problem.to.ranks) {
        if (problem.from.place_of(rank) == nobody) ranks.push_back(rank);
    }
    std::vector<int> relabelled(problem.places());
    for (int source = 0; source < problem.places(); ++source) relabelled[target_of[source]] = ranks[source];
    relabelled.resize(problem.to.places());
    return relabelled;
}

int owner_of(const Layout& layout, const Extents& element) {
    return layout.place_at(layout.axes[0].owner(element[0]), layout.axes[1].owner(element[1]));
}

std::vector<int> pairs_keeping_element(const Problem& problem) {
    const Extents element{problem.kept_element % problem.elements[0], problem.kept_element / problem.elements[0]};
    if (problem.keeps_its_grid()) return ring_step_with(problem, element);
    Traffic traffic = traffic_of(problem);
    // One pair that outweighs all the others together is in every best permutation.
    traffic[owner_of(problem.from, element)][owner_of(problem.to, element)] = problem.elements[0] * problem.elements[1];
    return heaviest_permutation(traffic);
}

}  // namespace

std::vector<int> localized_ranks(const Problem& problem) {
    if (problem.keep == Keep::as_placed) return problem.to.ranks;
    if (problem.keep == Keep::element) return ranks_of_paired(problem, pairs_keeping_element(problem));
    const Traffic traffic = traffic_of(problem);
    Problem best = problem;
    best.to.ranks = ranks_of_paired(problem, heaviest_permutation(traffic));
    return (kept_elements(best, traffic) > kept_elements(problem, traffic) ? best : problem).to.ranks;
}

Count kept_elements(const Problem& problem, const Traffic& traffic) {
    Count kept = 0;
    for (int source = 0; source < problem.from.places(); ++source) {
        const int target = problem.to.place_of(problem.from.ranks[source]);
        if (target != nobody) kept += traffic[source][target];
    }
    return kept;
}

Traffic scheduled_traffic(const Problem& problem, Traffic traffic) {
    if (problem.keep == Keep::as_placed) return traffic;
    for (int source = 0; source < problem.from.places(); ++source) {
        const int target = problem.to.place_of(problem.from.ranks[source]);
        if (target != nobody) traffic[source][target] = 0;
    }
    return traffic;
}

}  // namespace ouro::redistribution
