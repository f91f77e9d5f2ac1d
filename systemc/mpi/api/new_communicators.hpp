#pragma once

#include "mpi/api/session.hpp"

namespace ouro::mpi {

/// A collective on `old`, which makes a communicator of `group`. MPI_COMM_NULL for a rank that is not in it.
MPI_Comm create_communicator(Session& session, const CommunicatorPointer& old, const GroupPointer& group);

}  // namespace ouro::mpi
