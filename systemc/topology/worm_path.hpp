#pragma once

#include <vector>

#include "topology/plan.hpp"
#include "topology/torus.hpp"

namespace ouro {

/// The routing function: the link to the farthest neighbour in the network that does not pass the target.
/// The target is another node, within the network's reach.
WormLink next_hop(const Torus& torus, Node node, Node target, Network network);

/// Links that a worm crosses from one node to its next destination.
int leg_hops(const Torus& torus, Node node, Node target, Network network);

/// The nodes that a worm enters, in order.
std::vector<Node> worm_path(const Torus& torus, Node source, const Worm& worm);

/// The length of its path.
int worm_hops(const Torus& torus, Node source, const Worm& worm);

}  // namespace ouro
