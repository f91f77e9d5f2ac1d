#include "topology/worm_path.hpp"

namespace ouro {

WormLink next_hop(const Torus& torus, Node node, Node target, Network network) {
    const int reach = torus.offset(node, target, network);
    auto link = torus.worm_links(node, network).rbegin();
    while (link->stride > reach) ++link;  // The nearest link follows the cycle, so it passes nothing.
    return *link;
}

int leg_hops(const Torus& torus, Node node, Node target, Network network) {
    int hops = 0;
    for (; node != target; ++hops) node = next_hop(torus, node, target, network).to;
    return hops;
}

std::vector<Node> worm_path(const Torus& torus, Node source, const Worm& worm) {
    std::vector<Node> path{torus.neighbour(source, worm.first_hop)};
    for (const Node target : worm.destinations) {
        while (path.back() != target) path.push_back(next_hop(torus, path.back(), target, worm.network).to);
    }
    return path;
}

int worm_hops(const Torus& torus, Node source, const Worm& worm) {
    int hops = 1;
    Node node = torus.neighbour(source, worm.first_hop);
    for (const Node target : worm.destinations) {
        hops += leg_hops(torus, node, target, worm.network);
        node = target;
    }
    return hops;
}

}  // namespace ouro
