#pragma once

#include <mpi.h>

#include <cstdint>
#include <optional>

#include "workloads/redistribution/gemr2d/plan.hpp"

namespace ouro::redistribution::gemr2d {

/// The whole of a call, put together from what each rank knows.
struct Agreement {
    Distribution from;
    Distribution to;
    std::int64_t fingerprint;  ///< Never 0.
};

/// Thrown on the ranks that leave it to another to say what is wrong.
struct BadCallElsewhere {};

/// Collective. A rank that has found a `fault` in its own arguments takes part too. If any has, or the ranks' calls do
/// not fit together, one rank throws BadCall and the others BadCallElsewhere.
Agreement agree(const Call& call, const std::optional<BadCall>& fault, MPI_Comm comm);

}  // namespace ouro::redistribution::gemr2d
