// The plans that send one worm up the labels and one down. They differ in where the two meet.
#include <algorithm>
#include <utility>

#include "topology/policies.hpp"
#include "topology/worm_path.hpp"

namespace ouro::policy {
namespace {

/// The first `going_up` destinations along the cycle take the high network, the rest the low one.
std::vector<Worm> two_sided(const Torus& torus, Node source, std::span<const Node> destinations,
                            std::ptrdiff_t going_up) {
    // Each of only two nodes has a link in one network alone.
    if (torus.node_count() == 2) going_up = torus.label(source) == Label{0} ? std::ssize(destinations) : 0;
    const auto ordered = along(torus, source, destinations, Network::high);
    std::vector<Worm> worms;
    if (going_up > 0) {
        worms.push_back(routed_worm(torus, source, {ordered.begin(), ordered.begin() + going_up}, Network::high));
    }
    if (going_up < std::ssize(ordered)) {
        worms.push_back(routed_worm(torus, source, {ordered.rbegin(), ordered.rend() - going_up}, Network::low));
    }
    return worms;
}

}  // namespace

std::vector<Node> along(const Torus& torus, Node source, std::span<const Node> nodes, Network network) {
    std::vector<Node> ordered(nodes.begin(), nodes.end());
    std::ranges::sort(ordered, {}, [&](Node node) { return torus.offset(source, node, network); });
    return ordered;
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

std::vector<Worm> dual(const Torus& torus, Node source, std::span<const Node> destinations) {
    const auto above = [&](Node node) { return torus.label(node) > torus.label(source); };
    return two_sided(torus, source, destinations, std::ranges::count_if(destinations, above));
}

std::vector<Worm> uniform(const Torus& torus, Node source, std::span<const Node> destinations) {
    return two_sided(torus, source, destinations, (std::ssize(destinations) + 1) / 2);
}

std::vector<Worm> fixed(const Torus& torus, Node source, std::span<const Node> destinations) {
    const auto before_antipode = [&](Node node) {
        return 2 * torus.offset(source, node, Network::high) <= torus.node_count();
    };
    return two_sided(torus, source, destinations, std::ranges::count_if(destinations, before_antipode));
}

}  // namespace ouro::policy
