#pragma once

#include <sys/resource.h>

#include "mpi/runtime/mpi_options.hpp"
#include "mpi/runtime/rank_process.hpp"

namespace ouro::mpi {

/// Starts a process for each rank, and leaves none behind, however this process ends.
///
/// Under a debugger, this process becomes the rank `debug_rank`, and a child of it goes on as the simulator. So there
/// must be no other thread yet.
class Launcher {
public:
    /// Throws BadInput.
    explicit Launcher(const MpiOptions& options);
    Launcher(const Launcher&) = delete;
    Launcher& operator=(const Launcher&) = delete;
    ~Launcher();

    [[nodiscard]] RankProcess& process(int rank) { return *processes_[rank]; }
    /// Why the ranks' output is lost, if it is.
    [[nodiscard]] std::optional<std::string> output_error() const;

private:
    /// What a rank's process is given.
    struct Ends {
        Descriptor socket;
        Descriptor out;
        Descriptor errors;
    };

    void raise_limits();
    void start(int rank);
    pid_t start_child(int rank, const Ends& ends);
    void hand_this_process_to(int rank, const Ends& ends);
    /// Returns only if it fails.
    void become(int rank, const Ends& ends, char* const* arguments, char* const* environment) const;
    [[nodiscard]] std::vector<std::string> environment_with(int socket) const;

    const MpiOptions& options_;
    Sink out_{STDOUT_FILENO};
    Sink errors_{STDERR_FILENO};
    bool has_one_sink_;  ///< Then a rank has one pipe for both streams, which keeps their order.
    std::vector<std::string> environment_;
    Descriptor no_input_;
    rlimit files_of_rank_{};
    rlimit stack_of_rank_{};
    std::vector<std::unique_ptr<RankProcess>> processes_;
};

}  // namespace ouro::mpi
