// What the plans in the folder `plans` are made of. Not for use outside this folder.
#pragma once

#include <span>
#include <vector>

#include "topology/plan.hpp"
#include "topology/torus.hpp"

namespace ouro::policy {

using MakePhase = Phase (*)(const Torus& torus, Node source, std::span<const Node> destinations);

/// A constant of this type, in a file of the folder `plans`, adds a plan to every command.
struct PlanRegistration {
    /// A plan without an `enumerator` gets the next number after theirs.
    PlanRegistration(std::string_view name, MakePhase make, std::optional<Plan> enumerator = {}) noexcept;
};

template <auto MakeWorms>
Phase of_worms(const Torus& torus, Node source, std::span<const Node> destinations) {
    return {.worms = MakeWorms(torus, source, destinations)};
}

/// The nodes in the order that a worm from `source` would meet them.
std::vector<Node> along(const Torus& torus, Node source, std::span<const Node> nodes, Network network);

/// How many of the nodes a worm in that network can get to.
std::ptrdiff_t within_reach(const Torus& torus, Node source, std::span<const Node> nodes, Network network);

/// One worm through nodes that are already in its order. The routing function chooses its first hop.
Worm routed_worm(const Torus& torus, Node source, std::vector<Node> ordered, Network network);

/// True if no link carries more than one of the worms.
bool share_no_link(const Torus& torus, Node source, std::span<const Worm> worms);

/// The first `going_up` destinations along the cycle take the high network, the rest the low one.
/// A mesh leaves no choice.
std::vector<Worm> two_sided(const Torus& torus, Node source, std::span<const Node> destinations,
                            std::ptrdiff_t going_up);

// Plans that others build on, or that relays go on with.

std::vector<Worm> fixed(const Torus& torus, Node source, std::span<const Node> destinations);
std::vector<Worm> multipath(const Torus& torus, Node source, std::span<const Node> destinations);

std::vector<Unicast> u_torus(const Torus& torus, Node source, std::span<const Node> destinations);

/// Serves those destinations that share the source's coordinates from `slice_axis` up.
std::vector<Worm> md_torus(const Torus& torus, Node source, std::span<const Node> destinations, int slice_axis);

std::vector<Worm> grid(const Torus& torus, Node source, std::span<const Node> destinations);
std::vector<Worm> grid_relay(const Torus& torus, Node corner, std::span<const Node> listed, GridStage stage);

}  // namespace ouro::policy
