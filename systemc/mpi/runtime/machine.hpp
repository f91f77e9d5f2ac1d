#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "mpi/runtime/rank.hpp"
#include "mpi/runtime/rank_failure.hpp"

namespace ouro::mpi {

/// A program's ranks, on the cores of a network.
class Machine : public Surroundings {
public:
    /// Standard output goes to the descriptor `output`. Throws BadInput.
    Machine(TorusNetwork& torus_network, const MpiOptions& mpi_options, int output);

    /// Until every rank has ended. Throws RunFailure, which says what each rank was doing.
    void run();

    [[nodiscard]] const ProgramFile& program() const { return *program_; }
    [[nodiscard]] const std::shared_ptr<const Symbols>& symbols() const { return symbols_; }
    [[nodiscard]] int output() const { return output_; }
    [[nodiscard]] const std::vector<std::unique_ptr<Rank>>& ranks() const { return ranks_; }
    /// " (ring.c:22)", or nothing.
    [[nodiscard]] std::string bracketed_site(Address site) const;
    void flush_output();

    /// True if all ranks seem to be stuck. Ends the run once they have been so for very many polls.
    bool count_poll_of_stuck_rank();

    GroupPool groups;

private:
    [[nodiscard]] std::string activities() const;
    [[nodiscard]] RankFailure deadlock() const;

    std::shared_ptr<ProgramFile> program_;
    std::shared_ptr<const Symbols> symbols_;
    int output_;
    std::map<Node, Core> cores_;
    std::vector<std::unique_ptr<Rank>> ranks_;
    std::uint64_t polls_ = 0;
    std::uint64_t polls_while_stuck_ = 0;
};

}  // namespace ouro::mpi
