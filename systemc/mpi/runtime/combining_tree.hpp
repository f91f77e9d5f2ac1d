#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include "mpi/common/combining.hpp"
#include "mpi/placement/placement.hpp"

namespace ouro::mpi {

/// The way that partial results take from the nodes of a group to its root's. Every node works out the same one.
struct CombiningTree {
    /// A node adds its ranks' contributions and then its children's partial results, in this order.
    struct Station {
        std::vector<int> ranks;
        std::vector<Node> children;
        std::optional<Node> parent;
    };

    CombiningTree(const Torus& torus, const Placement& placement, std::span<const int> members, int root,
                  TreeShape shape);

    /// The rank that stands for a node, in reports.
    [[nodiscard]] int first_rank(Node node) const { return stations.at(node).ranks.front(); }

    std::map<Node, Station> stations;
    std::vector<Node> senders;  ///< All nodes but the root's, each after its children.
};

/// Keeps trees, to save the host's time.
class CombiningTrees {
public:
    CombiningTrees(const Torus& torus, const Placement& placement) : torus_(torus), placement_(placement) {}

    std::shared_ptr<const CombiningTree> find(std::vector<int> members, int root, TreeShape shape);

private:
    const Torus& torus_;
    const Placement& placement_;
    std::map<std::tuple<int, TreeShape, std::vector<int>>, std::shared_ptr<const CombiningTree>> trees_;
};

}  // namespace ouro::mpi
