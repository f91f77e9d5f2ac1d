#pragma once

#include <mpi.h>
#include <ouro_redistribute.h>

#include <functional>
#include <vector>

#include "workloads/redistribution/planner/schedule.hpp"

// Planning as a collective: all ranks succeed, or all throw the same Failure.
namespace ouro::redistribution {

struct Failure {
    int code;
};

/// What one rank needs to know.
struct Itinerary {
    Problem problem;  ///< With the target's ranks settled.
    Method method = Method::ring;
    Count element_bytes = 0;
    int rank = nobody;
    std::vector<Transfer> sends;
    std::vector<Transfer> receives;
};

Itinerary plan_together(const ouro_redist_spec* spec, MPI_Comm comm);

/// Does `work`, which must not communicate, and throws Failure on every rank if it threw on any.
void all_or_none(MPI_Comm comm, const std::function<void()>& work);

}  // namespace ouro::redistribution
