#pragma once

#include "mpi/collectives/team.hpp"

// Collectives of unicasts alone, each by the algorithm that MPICH 3.1 chooses for its size.
namespace ouro::mpi {

Task software_broadcast(Team team, Bytes data);
Task software_allreduce(Team team, Bytes data, const Reduction& reduction);
Task software_allgather(Team team, Blocks blocks);
/// Leaves the result in the root's `data`, and spoils the others'.
Task software_reduce(Team team, Bytes data, const Reduction& reduction, int root);
/// Leaves each rank the result for its own block.
Task software_reduce_scatter(Team team, Blocks blocks, const Reduction& reduction);

/// True if the data can be reduced in parts, one for each rank of the folded team.
bool can_reduce_in_parts(const Team& team, Bytes data, const Reduction& reduction);

}  // namespace ouro::mpi
