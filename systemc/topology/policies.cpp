#include "topology/policies.hpp"

#include <algorithm>
#include <utility>

#include "topology/worm_path.hpp"

namespace ouro::policy {

std::vector<Node> along(const Torus& torus, Node source, std::span<const Node> nodes, Network network) {
    std::vector<Node> ordered(nodes.begin(), nodes.end());
    std::ranges::sort(ordered, {}, [&](Node node) { return torus.offset(source, node, network); });
    return ordered;
}

std::ptrdiff_t within_reach(const Torus& torus, Node source, std::span<const Node> nodes, Network network) {
    const int reach = torus.reach(source, network);
    return std::ranges::count_if(nodes, [&](Node node) { return torus.offset(source, node, network) <= reach; });
}

Worm routed_worm(const Torus& torus, Node source, std::vector<Node> ordered, Network network) {
    const Port first_hop = next_hop(torus, source, ordered.front(), network).port;
    return {network, first_hop, std::move(ordered)};
}

bool share_no_link(const Torus& torus, Node source, std::span<const Worm> worms) {
    std::vector<std::pair<Node, Node>> links;
    for (const Worm& worm : worms) {
        Node from = source;
        for (const Node to : worm_path(torus, source, worm)) links.emplace_back(std::exchange(from, to), to);
    }
    std::ranges::sort(links);
    return std::ranges::adjacent_find(links) == links.end();
}

std::vector<Worm> two_sided(const Torus& torus, Node source, std::span<const Node> destinations,
                            std::ptrdiff_t going_up) {
    const auto ordered = along(torus, source, destinations, Network::high);
    going_up = std::clamp(going_up, std::ssize(ordered) - within_reach(torus, source, ordered, Network::low),
                          within_reach(torus, source, ordered, Network::high));
    std::vector<Worm> worms;
    if (going_up > 0) {
        worms.push_back(routed_worm(torus, source, {ordered.begin(), ordered.begin() + going_up}, Network::high));
    }
    if (going_up < std::ssize(ordered)) {
        worms.push_back(routed_worm(torus, source, {ordered.rbegin(), ordered.rend() - going_up}, Network::low));
    }
    return worms;
}

}  // namespace ouro::policy
