#pragma once

#include "mpi/collectives/team.hpp"
#include "mpi/runtime/mpi_options.hpp"
#include "nic/network_options.hpp"

namespace ouro::mpi {

/// Of the methods that `--collectives` allows, the one whose rehearsal ends first. Every rank finds the same.
Method choose_method(const MpiOptions& options, const NetworkOptions& network, const Team& team, const Job& job);

}  // namespace ouro::mpi
