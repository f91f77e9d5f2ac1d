// A phase per dimension: worms reach one destination in each slice of an axis, which then serves its slice.
#include <algorithm>
#include <array>
#include <utility>

#include "topology/policies.hpp"

namespace ouro::policy {
namespace {

bool share_slice(const Torus& torus, Node one, Node other, int slice_axis) {
    const Coordinates& place = torus.coordinates(one);
    return std::equal(place.begin() + slice_axis, place.end(), torus.coordinates(other).begin() + slice_axis);
}

/// Nodes are counted from the source's own place, so that the first ones of full slices lie in line with it.
Node seen_from(const Torus& torus, Node source, Node node) {
    Coordinates place = torus.coordinates(node);
    for (int axis = 0; axis < torus.dimensions(); ++axis) place[axis] -= torus.coordinates(source)[axis];
    return torus.node_at(place);
}

/// Worms to the first node of each slice of `axis` but the source's. They carry the other nodes of their slices.
std::vector<Worm> to_other_slices(const Torus& torus, Node source, std::span<const Node> ordered, int axis) {
    std::array<std::vector<Node>, max_side> followers;
    std::array<bool, max_side> has_leader{};
    std::vector<Node> leaders;
    for (const Node node : ordered) {
        if (!share_slice(torus, source, node, axis + 1) || share_slice(torus, source, node, axis)) continue;
        const int slice = torus.coordinates(node)[axis];
        (std::exchange(has_leader[slice], true) ? followers[slice] : leaders).push_back(node);
    }

    auto worms = fixed(torus, source, leaders);
    for (Worm& worm : worms) {
        for (const Node leader : worm.destinations) {
            const auto& nodes = followers[torus.coordinates(leader)[axis]];
            worm.relay.nodes.insert(worm.relay.nodes.end(), nodes.begin(), nodes.end());
        }
        if (!worm.relay.nodes.empty()) worm.relay.slice_axis = axis;
    }
    return worms;
}

}  // namespace

std::vector<Worm> md_torus(const Torus& torus, Node source, std::span<const Node> destinations, int slice_axis) {
    std::vector<Node> ordered;
    std::ranges::copy_if(destinations, std::back_inserter(ordered),
                         [&](Node node) { return share_slice(torus, source, node, slice_axis); });
    std::ranges::sort(ordered, {}, [&](Node node) { return seen_from(torus, source, node); });

    // The source leads its own slice, so it goes through the later phases too.
    std::vector<Worm> worms;
    for (int axis = slice_axis - 1; axis >= 0; --axis) {
        std::ranges::move(to_other_slices(torus, source, ordered, axis), std::back_inserter(worms));
    }
    return worms;
}

const PlanRegistration md_torus_registration(
    "md-torus",
    [](const Torus& torus, Node source, std::span<const Node> destinations) {
        return Phase{.worms = md_torus(torus, source, destinations, torus.dimensions())};
    },
    Plan::md_torus);

}  // namespace ouro::policy
