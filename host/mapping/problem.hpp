#pragma once

#include <vector>

#include "mapping/traffic_graph.hpp"
#include "mpi/placement/placement.hpp"
#include "topology/torus.hpp"

namespace ouro::mapping {

/// The node of each rank.
using Mapping = std::vector<Node>;

/// Ranks, and a machine with a slot for each.
struct Problem {
    TrafficGraph traffic;
    std::vector<double> work;  ///< By rank, in any unit; not all 0.
    Torus torus;
    std::vector<mpi::NodeCapacity> capacities;  ///< By node.

    [[nodiscard]] int ranks() const { return traffic.ranks(); }
    /// The slots of the node that has most.
    [[nodiscard]] int most_slots() const;
    /// True if nodes that can hold ranks differ in speed or slots.
    [[nodiscard]] bool has_unequal_nodes() const;
    [[nodiscard]] Mapping rank_order() const { return mpi::place_in_order(ranks(), capacities); }
    /// True if it gives no node more ranks than it has slots.
    [[nodiscard]] bool fits(const Mapping& mapping) const;

    /// By node: the work placed there, over its speed.
    [[nodiscard]] std::vector<double> loads(const Mapping& mapping) const;
    [[nodiscard]] double peak_load(const Mapping& mapping) const;
    /// By node: its load over the mean of all nodes' loads.
    [[nodiscard]] std::vector<double> load_indices(const Mapping& mapping) const;
};

}  // namespace ouro::mapping
