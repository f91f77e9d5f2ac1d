// `fixed`, with each worm split in two that share no link, by masks that depend on the source alone.
//
// The *spine* is the path that takes each node's farthest link. The far worm follows it some way, serving the nodes on
// it, and then serves all beyond. The near worm serves the other nodes before that point.
#include <algorithm>
#include <utility>

#include "topology/policies.hpp"

namespace ouro::policy {
namespace {

/// Whether the near worm could enter `node` of the spine on its way past the spine's next node, and so take that link.
bool draws_near_worm(const Torus& torus, Node source, Network network, Node before, Node node) {
    const int beyond = torus.worm_links(node, network).back().stride + 1;
    const Network back = network == Network::high ? Network::low : Network::high;
    return std::ranges::any_of(torus.worm_links(node, back), [&](const WormLink& link) {
        if (link.to == before || link.stride >= torus.offset(source, node, network)) return false;
        const auto& onward = torus.worm_links(link.to, network);
        // A worm takes the farthest link that does not pass its target.
        return std::ranges::none_of(onward, [&](const WormLink& other) {
            return other.stride > link.stride && other.stride <= link.stride + beyond;
        });
    });
}

/// From the source, as much of it as evens out the two worms, if they serve every one of `reach` labels.
std::vector<Node> spine_of(const Torus& torus, Node source, Network network, int reach) {
    std::vector<Node> spine{source};
    int longest = reach;
    for (Node node = source; torus.worm_links(source, network).size() > 1;) {
        if (torus.offset(source, node, network) == reach) break;
        const WormLink link = torus.worm_links(node, network).back();
        const int offset = torus.offset(source, node, network) + link.stride;
        const int steps = static_cast<int>(spine.size());
        const int longer = std::max(offset - steps, steps + reach - offset);
        if (offset > reach || longer > longest) break;
        if (steps > 2 && draws_near_worm(torus, source, network, spine[steps - 3], spine[steps - 2])) break;
        longest = longer;
        spine.push_back(node = link.to);
    }
    return spine;
}

}  // namespace

std::vector<Worm> multipath(const Torus& torus, Node source, std::span<const Node> destinations) {
    std::vector<Worm> worms;
    for (const Worm& whole : fixed(torus, source, destinations)) {
        const Network network = whole.network;
        const int half = (torus.node_count() - (network == Network::low ? 1 : 0)) / 2;
        const int reach = torus.is_mesh() ? torus.reach(source, network) : half;
        const std::vector<Node> spine = spine_of(torus, source, network, reach);
        const auto& links = torus.worm_links(source, network);
        Worm near{network, links.front().port};
        Worm far{network, links.back().port};
        for (const Node node : whole.destinations) {
            const bool is_far = spine.size() > 1 &&
                                (torus.offset(source, node, network) > torus.offset(source, spine.back(), network) ||
                                 std::ranges::count(spine, node) > 0);
            (is_far ? far : near).destinations.push_back(node);
        }
        if (!near.destinations.empty()) worms.push_back(std::move(near));
        if (!far.destinations.empty()) worms.push_back(std::move(far));
    }
    return worms;
}

const PlanRegistration multipath_registration("multipath", of_worms<multipath>, Plan::multipath);

}  // namespace ouro::policy
