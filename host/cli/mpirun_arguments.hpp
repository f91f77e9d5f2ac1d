#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cli/instruments.hpp"
#include "cli/network_arguments.hpp"
#include "simulation/mpi_run.hpp"

namespace ouro {

/// "Computing was counted in instructions".
std::string describe(const mpi::Timing& timing);

/// The options of every command that runs an MPI program, the network's included, and the run itself.
class MpirunArguments {
public:
    explicit MpirunArguments(Options& options);

    /// `words` are a file or a bundled workload's name, and its arguments. Throws BadInput.
    [[nodiscard]] MpiRun resolve(int ranks, std::vector<std::string> words);
    /// Runs it under the instruments, and writes their files. `observe` may add to them, and `conclude` to
    /// their report. Throws as `simulate` does.
    MpiResult run(const MpiRun& mpi_run, const std::function<void(TorusNetwork&)>& observe = {},
                  const std::function<void()>& conclude = {});

    [[nodiscard]] Instruments& instruments() { return instruments_; }

private:
    const Options& options_;
    NetworkArguments network_;
    Instruments instruments_;
    mpi::MpiOptions mpi_;
    mpi::Compute compute_ = mpi::Compute::counted;  ///< After the run, the one that was used.
    int ranks_per_node_ = 1;
    std::filesystem::path mapping_file_;
    std::filesystem::path node_file_;
    OutputFile record_file_;
};

}  // namespace ouro
