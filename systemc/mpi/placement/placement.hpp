#pragma once

#include <span>
#include <vector>

#include "topology/torus.hpp"

namespace ouro::mpi {

inline constexpr int max_ranks = 4096;

struct NodeCapacity {
    double speed = 1;  ///< Divides the time of all that its core does.
    int slots = 1;     ///< Ranks that it can hold.
};

struct Placement {
    std::vector<Node> nodes;               ///< By rank.
    std::vector<NodeCapacity> capacities;  ///< By node.

    [[nodiscard]] int ranks() const { return static_cast<int>(nodes.size()); }
    [[nodiscard]] double speed(int rank) const { return capacities[number(nodes[rank])].speed; }
    /// By number, without repeats.
    [[nodiscard]] std::vector<Node> nodes_of(std::span<const int> some_ranks) const;
};

/// The squarest 2-D torus with at least so many nodes.
Torus squarest_torus(int nodes);

/// Fills the nodes in the order of their numbers. Throws BadInput if the ranks do not fit.
std::vector<Node> place_in_order(int ranks, std::span<const NodeCapacity> capacities);

}  // namespace ouro::mpi
