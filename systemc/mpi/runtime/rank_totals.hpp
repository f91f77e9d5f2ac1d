#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "mpi/common/records.hpp"

namespace ouro::mpi {

struct Volume {
    std::uint64_t messages = 0;
    std::uint64_t bytes = 0;
};

struct RankTotals {
    std::uint64_t blocks = 0;
    std::uint64_t overheads = 0;  ///< Messages that the core paid for. A combiner's and a multicast's copies are free.
    Cycle compute_cycles = 0;
    Cycle mpi_cycles = 0;  ///< Inside calls, waiting included.
    Cycle end = 0;
    int exit_code = 0;
    std::map<int, Volume> sent;  ///< By destination, with the messages of collectives. A multicast counts for each.
};

/// How a run's computing was timed.
struct Timing {
    Compute compute = Compute::counted;
    std::string why_uncountable;                   ///< Empty if counting misses nothing.
    std::vector<std::string> uncounted_libraries;  ///< Whose work took no time, since counting was asked for.
};

}  // namespace ouro::mpi
