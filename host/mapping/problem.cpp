#include "mapping/problem.hpp"

#include <algorithm>
#include <numeric>

namespace ouro::mapping {

int Problem::most_slots() const {
    return std::ranges::max(capacities, {}, &mpi::NodeCapacity::slots).slots;
}

bool Problem::has_unequal_nodes() const {
    const auto largest = std::ranges::max(capacities, {}, &mpi::NodeCapacity::slots);
    return std::ranges::any_of(capacities, [&](const mpi::NodeCapacity& node) {
        return node.slots > 0 && (node.slots != largest.slots || node.speed != largest.speed);
    });
}

bool Problem::fits(const Mapping& mapping) const {
    auto left = capacities;
    return std::ranges::all_of(mapping, [&](Node node) { return --left[number(node)].slots >= 0; });
}

std::vector<double> Problem::loads(const Mapping& mapping) const {
    std::vector<double> by_node(capacities.size());
    for (int rank = 0; rank < ranks(); ++rank) by_node[number(mapping[rank])] += work[rank];
    for (std::size_t node = 0; node < by_node.size(); ++node) by_node[node] /= capacities[node].speed;
    return by_node;
}

double Problem::peak_load(const Mapping& mapping) const {
    return std::ranges::max(loads(mapping));
}

std::vector<double> Problem::load_indices(const Mapping& mapping) const {
    auto indices = loads(mapping);
    const double mean = std::accumulate(indices.begin(), indices.end(), 0.0) / torus.node_count();
    for (double& index : indices) index /= mean;
    return indices;
}

}  // namespace ouro::mapping
