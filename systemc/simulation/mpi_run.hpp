#pragma once

#include <functional>
#include <vector>

#include "mpi/runtime/mpi_observer.hpp"
#include "mpi/runtime/mpi_options.hpp"
#include "mpi/runtime/rank_totals.hpp"
#include "nic/network_options.hpp"

namespace ouro {

class TorusNetwork;

struct MpiRun {
    NetworkOptions network;
    mpi::MpiOptions mpi;
    std::vector<mpi::MpiObserver*> observers;
};

struct MpiResult {
    Cycle cycles = 0;   ///< When the last rank ended.
    int exit_code = 0;  ///< That of the lowest rank whose own is not 0.
    std::vector<mpi::RankTotals> ranks;
    FabricTotals totals;
    mpi::Timing timing;
};

/// Runs a program until all its ranks have ended; only once in a process, as SystemC demands. Ranks load the MPI
/// library from under `run.mpi.prefix`. `observe` adds the caller's observers of the network. Throws BadInput for a
/// program that cannot run, and RunFailure, of which mpi::RankFailure has an exit code.
MpiResult simulate(const MpiRun& run, const std::function<void(TorusNetwork&)>& observe);

}  // namespace ouro
