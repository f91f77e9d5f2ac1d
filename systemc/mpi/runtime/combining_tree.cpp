#include "mpi/runtime/combining_tree.hpp"

#include <algorithm>
#include <cmath>

namespace ouro::mpi {
namespace {

/// The middle of the cell that holds a node. Each level's cells are made of the last's, and the root is in the middle
/// of its own.
Node middle_of_cell(const Torus& torus, Node node, Node root, TreeShape shape, int level) {
    Coordinates middle = torus.coordinates(root);
    for (int axis = 0; axis < torus.dimensions(); ++axis) {
        const int offset = torus.steps(axis, middle[axis], torus.coordinates(node)[axis]);
        const int passes =
            shape == TreeShape::boxes ? level + 1 : (level - axis + torus.dimensions()) / torus.dimensions();
        const double width = std::pow(shape == TreeShape::lines ? 2 * max_side : 3, passes);
        middle[axis] += static_cast<int>(std::round(offset / width) * width);
        if (torus.is_mesh()) middle[axis] = std::clamp(middle[axis], 0, torus.side(axis) - 1);
    }
    return torus.node_at(middle);
}

}  // namespace

CombiningTree::CombiningTree(const Torus& torus, const Placement& placement, std::span<const int> members, int root,
                             TreeShape shape) {
    const Node top = placement.nodes[root];
    stations[top].ranks.push_back(root);
    for (const int rank : members) {
        if (rank != root) stations[placement.nodes[rank]].ranks.push_back(rank);
    }

    std::vector<Node> leaders = placement.nodes_of(members);
    for (int level = 0; leaders.size() > 1; ++level) {
        std::map<Node, std::vector<Node>> cells;
        for (const Node node : std::exchange(leaders, {}))
            cells[middle_of_cell(torus, node, top, shape, level)].push_back(node);
        for (auto& cell : cells) {
            std::vector<Node>& nodes = cell.second;
            const Node leader = std::ranges::min(nodes, {}, [&](Node node) {
                return std::pair(torus.distance(node, cell.first), torus.distance(node, top));
            });
            leaders.push_back(leader);
            std::erase(nodes, leader);
            // The order in which they tend to arrive.
            std::ranges::stable_sort(nodes, {}, [&](Node node) { return torus.distance(node, leader); });
            for (const Node node : nodes) {
                stations[leader].children.push_back(node);
                stations[node].parent = leader;
                senders.push_back(node);
            }
        }
    }
}

std::shared_ptr<const CombiningTree> CombiningTrees::find(std::vector<int> members, int root, TreeShape shape) {
    constexpr std::size_t most_kept = 256;
    if (trees_.size() >= most_kept) trees_.clear();
    const auto [entry, is_new] = trees_.try_emplace({root, shape, std::move(members)});
    if (is_new)
        entry->second = std::make_shared<CombiningTree>(torus_, placement_, std::get<2>(entry->first), root, shape);
    return entry->second;
}

}  // namespace ouro::mpi
