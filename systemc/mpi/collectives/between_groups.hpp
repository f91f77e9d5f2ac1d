#pragma once

#include "mpi/collectives/operations.hpp"

// Collectives on an intercommunicator. Place 0 speaks for its group. Those that only move data are an `exchange`.
namespace ouro::mpi {

/// Gives all of each group the other's `in`, as place 0 has it.
Task swap_between_groups(Collective& collective, Buffer in, Buffer out);

Task barrier_between_groups(Collective& collective);
/// For the group without the root, as is the next.
Task broadcast_from_other_group(Collective& collective, Buffer data, int root);
Task reduce_to_other_group(Collective& collective, Buffer in, Reduction reduction, int root);
Task allreduce_between_groups(Collective& collective, Buffer in, Buffer out, Reduction reduction);
Task reduce_scatter_between_groups(Collective& collective, Buffer in, Buffer out, std::vector<std::size_t> offsets,
                                   Reduction reduction);

}  // namespace ouro::mpi
