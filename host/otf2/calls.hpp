#pragma once

#include <otf2/otf2.h>

#include <string_view>

namespace ouro::otf2 {

/// How OTF2 classes an MPI function.
struct CallClass {
    OTF2_RegionRole role;
    OTF2_CollectiveOp operation = OTF2_COLLECTIVE_OP_CREATE_HANDLE;
};

CallClass class_of(std::string_view call);

/// True for "MPI_Isend", "MPI_Startall" and their like, whose work a later call completes.
bool is_nonblocking(std::string_view call);

}  // namespace ouro::otf2
