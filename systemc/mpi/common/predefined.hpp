// MPI's predefined types and their arithmetic, which ranks and the NICs' adders share. Handles are those of <mpi.h>.
#pragma once

#include <functional>
#include <vector>

#include "mpi/common/buffer.hpp"

namespace ouro::mpi {

/// Fortran's REAL*16.
#ifdef __SIZEOF_FLOAT128__
using Quadruple = __float128;
#else
using Quadruple = long double;
#endif

struct PredefinedType {
    int handle;
    const char* name;
    Datatype layout;  ///< A value's `kind` is its type's handle.
};

std::vector<PredefinedType> predefined_types();

/// right = left op right on packed values of a predefined type; empty if the operation is not defined for it.
std::function<void(Bytes left, Bytes right)> predefined_operation(int op, int type);

}  // namespace ouro::mpi
