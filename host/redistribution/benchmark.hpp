#pragma once

#include <functional>

#include "redistribution/comparison.hpp"
#include "simulation/mpi_run.hpp"

// Running a comparison's schedules on the RTL, by the program in workloads/redistribution/benchmark.
namespace ouro::redistribution {

/// The simulator holds each byte five times: in two arrays, two messages and the network.
inline constexpr Count max_simulated_bytes = Count{256} << 20;

struct Benchmark {
    Count element_bytes;
    int work;  ///< Rounds of arithmetic on each element. With 0, only the transfer is timed.
};

/// Where a run's ranks sit, for `ring` to arrange its steps. Unknown if they are too many for that.
Machine machine_of(const MpiRun& run);

/// Fills in each schedule's `run`. The program of `run` is the benchmark, as yet without arguments.
void time_schedules(Comparison& comparison, const Benchmark& benchmark, MpiRun run,
                    const std::function<MpiResult(const MpiRun&)>& simulate_run);

}  // namespace ouro::redistribution
