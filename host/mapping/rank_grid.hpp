#pragma once

#include <optional>
#include <vector>

#include "mapping/traffic_graph.hpp"

namespace ouro::mapping {

/// Ranks that talk along the axes of a grid, open or periodic: a stencil, a hypercube, a ring, a pipeline.
struct RankGrid {
    struct Axis {
        int length;
        std::vector<int> coordinates;  ///< By rank.
    };

    std::vector<Axis> axes;
    TrafficGraph traffic;  ///< The pairs that make the grid.
};

/// The grid that the heaviest pairs form, however the ranks are numbered, if they form one that holds every rank.
std::optional<RankGrid> find_grid(const TrafficGraph& traffic);

}  // namespace ouro::mapping
