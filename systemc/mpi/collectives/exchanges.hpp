#pragma once

#include <vector>

#include "mpi/collectives/team.hpp"

// Collectives in which each pair of ranks has data of its own.
namespace ouro::mpi {

/// A buffer for each place of a team, or none at all.
using Parcels = std::vector<Buffer>;

/// Starts every transfer at once, each rank with another peer first. Empty parcels are left out.
Task exchange(Team team, Parcels sends, Parcels receives);

/// Parcels of one size, by the algorithm that MPICH 3.1 chooses for it.
Task all_to_all(Team team, Parcels sends, Parcels receives);

}  // namespace ouro::mpi
