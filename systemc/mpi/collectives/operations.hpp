#pragma once

#include <vector>

#include "mpi/collectives/collective.hpp"
#include "mpi/collectives/exchanges.hpp"

// MPI's collectives within one group, on buffers of any datatype. `in` may be the rank's own part of `out`.
namespace ouro::mpi {

Task barrier(Collective& collective);
Task broadcast(Collective& collective, Buffer data, int root);

/// The buffer that has a part for each rank counts only at the root.
Task gather(Collective& collective, Buffer in, Buffer out, int root);
Task scatter(Collective& collective, Buffer in, Buffer out, int root);
Task allgather(Collective& collective, Buffer in, Buffer out);
Task allgather_unequal(Collective& collective, Buffer in, Parcels out);

Task reduce(Collective& collective, Buffer in, Buffer out, Reduction reduction, int root);
Task allreduce(Collective& collective, Buffer in, Buffer out, Reduction reduction);
/// `offsets` are those of the ranks' parts in `in`, and its end.
Task reduce_scatter(Collective& collective, Buffer in, Buffer out, std::vector<std::size_t> offsets,
                    Reduction reduction);
Task scan(Collective& collective, Buffer in, Buffer out, Reduction reduction, bool inclusive);

}  // namespace ouro::mpi
