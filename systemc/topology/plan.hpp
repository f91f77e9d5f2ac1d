#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "topology/torus.hpp"

namespace ouro {

/// How a multicast is split into packets. docs/multicast.md describes each.
enum class Plan : std::uint8_t { dual, uniform, fixed, multipath, balanced, unicast, u_torus, md_torus };

/// The plans' names on the command line, in the order of the enumeration.
inline constexpr std::array<std::string_view, 8> plan_names{"dual",     "uniform", "fixed",   "multipath",
                                                            "balanced", "unicast", "u-torus", "md-torus"};

constexpr std::string_view name_of(Plan plan) {
    return plan_names[static_cast<int>(plan)];
}

/// What the receivers of a packet must pass on, in the plans of several phases. It travels in the packet.
struct Relay {
    /// `md-torus`: each receiver serves the nodes that share its coordinates from this axis up.
    /// `u-torus` has none: the one receiver serves them all.
    std::optional<int> slice_axis;
    std::vector<Node> nodes;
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
};

/// What the source sends. With the relays that follow, it reaches each destination once.
/// `destinations` are in any order, without repeats and without the source.
Phase plan_multicast(const Torus& torus, Plan plan, Node source, std::span<const Node> destinations);

/// What a node sends on receiving a packet that carries `relay`.
Phase plan_relay(const Torus& torus, Node receiver, const Relay& relay);

}  // namespace ouro
