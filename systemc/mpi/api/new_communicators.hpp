#pragma once

#include "mpi/api/session.hpp"

namespace ouro::mpi {

/// A collective on `old`, which makes a communicator of `group`. MPI_COMM_NULL for a rank that is not in it.
MPI_Comm create_communicator(Session& session, const CommunicatorPointer& old, const GroupPointer& group);

/// The same, of those members in that order, with a topology.
MPI_Comm create_topology(Session& session, const CommunicatorPointer& old, std::vector<int> members, Topology topology);

/// A collective, which makes a copy for a window or a file. The program gets no handle for it.
CommunicatorPointer private_copy(Session& session, const CommunicatorPointer& old);

/// A collective, which finds a context that no member has used.
Context agree_on_context(Session& session, const CommunicatorPointer& communicator);

}  // namespace ouro::mpi
