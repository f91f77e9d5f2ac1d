#pragma once

#include "mpi/api/session.hpp"

namespace ouro::mpi {

/// A value's `kind` is its type's handle.
void add_predefined_types(HandleTable<Type>& types);

/// right = left op right on packed values of a predefined type; empty if the operation is not defined for it.
std::function<void(Bytes left, Bytes right)> predefined_operation(MPI_Op op, MPI_Datatype type);

}  // namespace ouro::mpi
