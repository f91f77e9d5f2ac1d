// A phase of straight worms along each axis. They reach every corner with destinations behind it, and the corners
// relay.
#include <algorithm>
#include <array>
#include <iterator>
#include <numeric>

#include "topology/policies.hpp"

namespace ouro::policy {
namespace {

int axis_of(const Torus& torus, int phase, bool reversed) {
    return reversed ? torus.dimensions() - 1 - phase : phase;
}

/// The nodes that share a corner's coordinates along the axes done.
std::vector<Node> behind(const Torus& torus, Node corner, std::span<const Node> nodes, const GridStage& stage) {
    std::vector<Node> found;
    std::ranges::copy_if(nodes, std::back_inserter(found), [&](Node node) {
        for (int phase = 0; phase < stage.axes_done; ++phase) {
            const int axis = axis_of(torus, phase, stage.reversed);
            if (torus.coordinates(node)[axis] != torus.coordinates(corner)[axis]) return false;
        }
        return true;
    });
    return found;
}

/// Adds the worms along the next axis, for destinations that are all behind the sender.
void add_phase(const Torus& torus, Node sender, std::span<const Node> destinations, GridStage stage,
               std::vector<Worm>& worms) {
    const int axis = axis_of(torus, stage.axes_done++, stage.reversed);
    std::array<std::vector<Node>, max_side> served;
    for (const Node node : destinations) served[torus.coordinates(node)[axis]].push_back(node);

    std::vector<Node> corners;
    Coordinates place = torus.coordinates(sender);
    for (place[axis] = 0; place[axis] < torus.side(axis); ++place[axis]) {
        if (!served[place[axis]].empty() && torus.node_at(place) != sender) corners.push_back(torus.node_at(place));
    }

    for (Worm& worm : fixed(torus, sender, corners)) {
        std::vector<Node> nodes;
        for (const Node corner : worm.destinations) {
            std::ranges::copy(served[torus.coordinates(corner)[axis]], std::back_inserter(nodes));
        }
        if (nodes != worm.destinations)
            worm.relay = {.nodes = stage.everyone ? std::vector<Node>() : nodes, .grid = stage};
        worms.push_back(std::move(worm));
    }
}

}  // namespace

std::vector<Worm> grid(const Torus& torus, Node source, std::span<const Node> destinations) {
    // The last axis carries the more worms, so a third of the sources go the other way round.
    const Coordinates& place = torus.coordinates(source);
    const GridStage start{.axes_done = 0,
                          .reversed = std::reduce(place.begin(), place.end()) % 3 == 1,
                          .everyone = std::ssize(destinations) == torus.node_count() - 1};
    return grid_relay(torus, source, destinations, start);
}

/// A sender is its own corner in all later phases.
std::vector<Worm> grid_relay(const Torus& torus, Node corner, std::span<const Node> listed, GridStage stage) {
    std::vector<Worm> worms;
    std::vector<Node> left = behind(torus, corner, stage.everyone ? torus.nodes() : listed, stage);
    while (stage.axes_done < torus.dimensions() && !left.empty()) {
        add_phase(torus, corner, left, stage, worms);
        ++stage.axes_done;
        left = behind(torus, corner, left, stage);
    }
    return worms;
}

const PlanRegistration grid_registration("grid", of_worms<grid>, Plan::grid);

}  // namespace ouro::policy
