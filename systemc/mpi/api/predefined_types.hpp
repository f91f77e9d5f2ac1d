#pragma once

#include "mpi/api/session.hpp"

namespace ouro::mpi {

/// In the order of their handles. A value's `kind` is its type's handle.
const std::vector<std::shared_ptr<const Type>>& predefined_types();

/// right = left op right on packed values of a predefined type; empty if the operation is not defined for it.
std::function<void(Bytes left, Bytes right)> predefined_operation(MPI_Op op, MPI_Datatype type);

}  // namespace ouro::mpi
