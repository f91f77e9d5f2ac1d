#include "simulation/mpi_run.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include "mpi/collectives/choice.hpp"
#include "mpi/runtime/machine.hpp"

namespace ouro {
namespace {

std::string read_and_close(int descriptor) {
    std::string text(lseek(descriptor, 0, SEEK_END), '\0');
    text.resize(std::max<ssize_t>(pread(descriptor, text.data(), text.size(), 0), 0));
    close(descriptor);
    return text;
}

}  // namespace

MpiResult simulate(const MpiRun& run, const std::function<void(TorusNetwork&)>& observe) {
    const int output = run.captures_output ? memfd_create("output", MFD_CLOEXEC) : STDOUT_FILENO;
    mpi::Launcher launcher(run.mpi, output);
    TorusNetwork network("network", run.network);
    mpi::Rehearser rehearser(run.mpi, network.options());
    mpi::Machine machine(network, run.mpi, launcher, rehearser);
    observe(network);
    for (mpi::MpiObserver* observer : run.observers) machine.witness.add(*observer);

    MpiResult result{.timing = machine.run()};
    result.totals = network.totals();
    for (const auto& rank : machine.ranks()) {
        const mpi::RankTotals& totals = result.ranks.emplace_back(rank->totals());
        result.cycles = std::max(result.cycles, totals.end);
        if (result.exit_code == 0) result.exit_code = totals.exit_code;
    }
    if (run.captures_output) result.output = read_and_close(output);
    return result;
}

}  // namespace ouro
