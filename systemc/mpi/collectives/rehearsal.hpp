#pragma once

#include "mpi/collectives/link_budget.hpp"
#include "mpi/collectives/transport.hpp"
#include "mpi/runtime/mpi_options.hpp"

namespace ouro::mpi {

/// Guesses how long a job takes from a common start: runs every rank's algorithm without data, against `links`.
double rehearse(const MpiOptions& options, LinkBudget& links, const Group& group, const Job& job, Method method);

}  // namespace ouro::mpi
