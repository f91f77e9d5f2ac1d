#pragma once

#include "mpi/collectives/team.hpp"

// Each rank starts with its own block in place, and ends with all.
namespace ouro::mpi {

/// For a team whose size is a power of two.
Task allgather_by_doubling(Team team, Blocks blocks);
Task allgather_by_bruck(Team team, Blocks blocks);
Task allgather_by_ring(Team team, Blocks blocks);

}  // namespace ouro::mpi
