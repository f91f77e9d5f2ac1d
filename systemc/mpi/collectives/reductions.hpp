#pragma once

#include "mpi/collectives/team.hpp"

// Steps of the algorithms that combine data in place.
namespace ouro::mpi {

/// The ranks that `team.folded()` leaves out hand their data to their neighbours.
Task fold(Team team, Bytes data, const Reduction& reduction);
/// They get the result back.
Task unfold(Team team, Bytes data);

/// For a team whose size is a power of two. Keeps the order of the operands.
Task allreduce_by_doubling(Team team, Bytes data, const Reduction& reduction);
/// Leaves each rank with the result for its own block. For a power of two, and an operation that commutes.
Task reduce_scatter_by_halving(Team team, Blocks blocks, const Reduction& reduction);
/// The same for any size of team.
Task reduce_scatter_pairwise(Team team, Blocks blocks, const Reduction& reduction);

/// Without `inclusive`, place 0's `result` stays as it is. Spoils `data`.
Task scan_by_doubling(Team team, Bytes data, Bytes result, const Reduction& reduction, bool inclusive);

}  // namespace ouro::mpi
