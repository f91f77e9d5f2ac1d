#pragma once

#include <string_view>

#include "mpi/process/rank.hpp"

namespace ouro::mpi {

/// A program that links MPI joins its run as it starts; an interpreter that loads MPI later joins here. The process
/// ends, with a line about `function`, if there is no run to join.
Rank& joined_rank(std::string_view function);

/// What the host's clock showed when the process joined, if it had been running by then; else 0.
std::int64_t host_time_at_joining(bool is_calendar);

}  // namespace ouro::mpi
