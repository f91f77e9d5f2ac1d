// `fixed`, with each worm split in two by masks that depend on the source alone.
#include <utility>

#include "topology/policies.hpp"

namespace ouro::policy {
namespace {

/// The axis along which the cycle leaves node 0.
int fast_axis(const Torus& torus) {
    const Coordinates& second = torus.coordinates(torus.node_with(Label{1}));
    int axis = 0;
    while (second[axis] == 0) ++axis;
    return axis;
}

/// The near link serves the half of the fast axis that it moves towards, the far link the other.
void split_by_halves(const Torus& torus, Node source, const Worm& whole, std::vector<Worm>& worms) {
    const auto& links = torus.worm_links(source, whole.network);
    const WormLink near = links.front();
    const WormLink far = links.back();
    const int axis = fast_axis(torus);
    const bool near_moves_up = torus.coordinates(near.to)[axis] > torus.coordinates(source)[axis];

    Worm by_near{whole.network, near.port};
    Worm by_far{whole.network, far.port};
    for (const Node node : whole.destinations) {
        const bool in_lower_half = 2 * torus.coordinates(node)[axis] < torus.side(axis);
        const bool far_reaches = links.size() > 1 && torus.offset(source, node, whole.network) >= far.stride;
        (far_reaches && in_lower_half == near_moves_up ? by_far : by_near).destinations.push_back(node);
    }
    if (!by_near.destinations.empty()) worms.push_back(std::move(by_near));
    if (!by_far.destinations.empty()) worms.push_back(std::move(by_far));
}

}  // namespace

std::vector<Worm> multipath(const Torus& torus, Node source, std::span<const Node> destinations) {
    std::vector<Worm> worms;
    for (const Worm& whole : fixed(torus, source, destinations)) split_by_halves(torus, source, whole, worms);
    return worms;
}

}  // namespace ouro::policy
