#pragma once

#include <vector>

#include "mpi/collectives/team.hpp"

namespace ouro::mpi {

/// The ways to do a job, of which the first is the software's. They depend on nothing that differs between ranks.
std::vector<Method> methods_for(const Team& team, const Job& job);

/// No multicast of more than `eager_limit` starts before all its receivers have entered the collective.
Task perform(Team team, Job job, Method method, std::size_t eager_limit);

}  // namespace ouro::mpi
