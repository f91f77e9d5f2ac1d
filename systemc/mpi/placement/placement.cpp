#include "mpi/placement/placement.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "support/errors.hpp"
#include "support/text.hpp"

namespace ouro::mpi {

std::vector<Node> Placement::nodes_of(std::span<const int> some_ranks) const {
    std::vector<Node> found;
    for (const int rank : some_ranks) found.push_back(nodes[rank]);
    std::ranges::sort(found);
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
}

Torus squarest_torus(int nodes) {
    const int width = static_cast<int>(std::ceil(std::sqrt(nodes)));
    return Torus({width, (nodes + width - 1) / width});
}

std::vector<Node> place_in_order(int ranks, std::span<const NodeCapacity> capacities) {
    std::vector<Node> nodes;
    for (int node = 0; node < std::ssize(capacities) && std::ssize(nodes) < ranks; ++node) {
        nodes.insert(nodes.end(), capacities[node].slots, static_cast<Node>(node));
    }
    if (std::ssize(nodes) < ranks) {
        throw BadInput(
            fmt::format("{} do not fit the {} of {}; give a larger --torus or --mesh, or more --ranks-per-node",
                        counted(ranks, "rank"), counted(nodes.size(), "slot"), counted(capacities.size(), "node")));
    }
    nodes.resize(ranks);
    return nodes;
}

}  // namespace ouro::mpi
