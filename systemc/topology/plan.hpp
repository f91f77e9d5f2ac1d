#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "topology/torus.hpp"

namespace ouro {

/// How a multicast is split into packets. docs/multicast.md describes each.
/// A plan that you add needs no name here: it registers itself, and gets a number after these.
enum class Plan : std::uint8_t { dual, uniform, fixed, multipath, balanced, unicast, u_torus, md_torus, grid };

/// Every plan's name on the command line, by its number.
std::span<const std::string_view> plan_names();

inline std::string_view name_of(Plan plan) {
    return plan_names()[static_cast<int>(plan)];
}

/// How far a `grid` multicast has got.
struct GridStage {
    int axes_done;  ///< Counting the one that this packet runs along.
    bool reversed;  ///< The axes are taken from the last to the first.
    bool everyone;  ///< Every node behind the receivers is a destination, so none is listed.
};

/// What the receivers of a packet must pass on, in the plans of several phases. It travels in the packet.
struct Relay {
    /// `md-torus`: each receiver serves the nodes that share its coordinates from this axis up.
    /// `u-torus` has none: the one receiver serves them all.
    std::optional<int> slice_axis;
    std::vector<Node> nodes;
    /// `grid`: each receiver serves the nodes that share its coordinates along the axes done. It keeps a copy only if
    /// it is among them.
    std::optional<GridStage> grid;

    [[nodiscard]] bool is_empty() const { return nodes.empty() && !grid; }
    [[nodiscard]] bool leaves_a_copy_at(Node receiver) const {
        return !grid || grid->everyone || std::ranges::count(nodes, receiver) > 0;
    }
};

/// One wormhole packet of a multicast. Destinations are in the order that it visits them.
struct Worm {
    Network network;
    Port first_hop;
    std::vector<Node> destinations;
    Relay relay;
};

struct Unicast {
    Node destination;
    Relay relay;
};

/// The packets that one node sends for a multicast, in the order that it should send them.
struct Phase {
    std::vector<Worm> worms;
    std::vector<Unicast> unicasts;

    [[nodiscard]] bool is_empty() const { return worms.empty() && unicasts.empty(); }
};

/// What the source sends. With the relays that follow, it reaches each destination once.
/// `destinations` are in any order, without repeats and without the source.
Phase plan_multicast(const Torus& torus, Plan plan, Node source, std::span<const Node> destinations);

/// What a node sends on receiving a packet that carries `relay`.
Phase plan_relay(const Torus& torus, Node receiver, const Relay& relay);

}  // namespace ouro
