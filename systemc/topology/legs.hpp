#pragma once

#include <variant>
#include <vector>

#include "topology/plan.hpp"

namespace ouro {

/// One packet of a multicast, sent by its source or by a relay.
struct Leg {
    Node sender;
    std::variant<Worm, Unicast> packet;
    int phase;       ///< 1 for the source's own.
    int chain_hops;  ///< Of this packet and of those that led to it, each to its end.
    Node last;       ///< Its last destination.
    bool last_relays = false;
};

/// Every packet of a multicast whose source sends `first`. A relay's come after the one that reaches it.
std::vector<Leg> legs_of(const Torus& torus, Node source, const Phase& first);

/// The most payload flits in one packet, if the message is cut. `grid` cuts what it relays, so that a relay can pass
/// one piece on while the next arrives.
std::optional<int> piece_flits(Plan plan, std::span<const Leg> legs);

}  // namespace ouro
