#include "simulation/mpi_run.hpp"

#include "mpi/collectives/choice.hpp"
#include "mpi/runtime/machine.hpp"

namespace ouro {

MpiResult simulate(const MpiRun& run, const std::function<void(TorusNetwork&)>& observe) {
    mpi::Launcher launcher(run.mpi);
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
    return result;
}

}  // namespace ouro
