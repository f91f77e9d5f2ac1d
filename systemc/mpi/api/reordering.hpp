#pragma once

#include <span>

#include "mpi/api/session.hpp"

namespace ouro::mpi {

/// Numbers a group's first `vertices` members anew, so that the ends of edges lie few hops apart on the torus. Returns
/// the members in their new order, which is the old one unless another is better.
std::vector<int> closest_order(const Rank& rank, const Group& group, int vertices, std::span<const Edge> edges);

/// A collective: rank 0 works the order out and tells the others.
std::vector<int> agreed_order(Session& session, const CommunicatorPointer& communicator, int vertices,
                              std::span<const Edge> edges, bool reorders);

}  // namespace ouro::mpi
