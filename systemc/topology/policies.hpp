// The policies behind plan.hpp, a source file to each family. Not for use outside this folder.
#pragma once

#include <span>
#include <vector>

#include "topology/plan.hpp"
#include "topology/torus.hpp"

namespace ouro::policy {

/// The nodes in the order that a worm from `source` would meet them.
std::vector<Node> along(const Torus& torus, Node source, std::span<const Node> nodes, Network network);

/// One worm through nodes that are already in its order. The routing function chooses its first hop.
Worm routed_worm(const Torus& torus, Node source, std::vector<Node> ordered, Network network);

/// True if no link carries more than one of the worms.
bool share_no_link(const Torus& torus, Node source, std::span<const Worm> worms);

std::vector<Worm> dual(const Torus& torus, Node source, std::span<const Node> destinations);
std::vector<Worm> uniform(const Torus& torus, Node source, std::span<const Node> destinations);
std::vector<Worm> fixed(const Torus& torus, Node source, std::span<const Node> destinations);
std::vector<Worm> multipath(const Torus& torus, Node source, std::span<const Node> destinations);
std::vector<Worm> balanced(const Torus& torus, Node source, std::span<const Node> destinations);

std::vector<Unicast> u_torus(const Torus& torus, Node source, std::span<const Node> destinations);

/// Serves those destinations that share the source's coordinates from `slice_axis` up.
std::vector<Worm> md_torus(const Torus& torus, Node source, std::span<const Node> destinations, int slice_axis);

std::vector<Worm> grid(const Torus& torus, Node source, std::span<const Node> destinations);
std::vector<Worm> grid_relay(const Torus& torus, Node corner, std::span<const Node> listed, GridStage stage);

}  // namespace ouro::policy
