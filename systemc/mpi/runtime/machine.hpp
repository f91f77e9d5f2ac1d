#pragma once

#include <chrono>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "mpi/runtime/collective_advisor.hpp"
#include "mpi/runtime/launcher.hpp"
#include "mpi/runtime/rank_failure.hpp"
#include "mpi/runtime/simulated_rank.hpp"

namespace ouro::mpi {

/// A program's ranks, on the cores of a network.
class Machine : public Surroundings {
public:
    Machine(TorusNetwork& torus_network, const MpiOptions& mpi_options, Launcher& launcher,
            CollectiveAdvisor& collective_advisor);

    /// Until every rank has ended. Throws RunFailure, which says what each rank was doing, and BadInput.
    Timing run();

    [[nodiscard]] const std::vector<std::unique_ptr<SimulatedRank>>& ranks() const { return ranks_; }
    /// " (ring.c:22)", or nothing.
    [[nodiscard]] std::string bracketed_site(Address site) const;

    /// The first is the one that counts.
    void fail(const RankFailure& failure);
    [[nodiscard]] bool has_failed() const { return failure_ != nullptr; }
    void throw_failure() const;
    /// False once the run has failed. Now and then it looks whether a rank was killed.
    bool goes_on();

    /// For a rank that ends without ever starting MPI.
    void count_finalized();
    /// And for what is still on its way to a receive whose request was freed.
    void wait_for_all_to_finalize();

    /// True if all ranks seem to be stuck. Ends the run once they have been so for very many polls.
    bool count_poll_of_stuck_rank();
    [[nodiscard]] bool seems_stuck() const { return polls_while_stuck_ > 0; }

    CollectiveAdvisor& advisor;
    CombiningTrees trees{network.torus(), options.placement};
    const std::shared_ptr<Symbols> symbols = std::make_shared<Symbols>();

private:
    Timing greet_ranks();
    void look_after_processes();
    std::string activities();
    void keep_failure(const std::exception_ptr& failure);
    void fail_for_deadlock();

    Launcher& launcher_;
    std::map<Node, Core> cores_;
    std::vector<std::unique_ptr<SimulatedRank>> ranks_;
    std::exception_ptr failure_;
    std::chrono::steady_clock::time_point next_look_;
    std::size_t finalized_ = 0;
    sc_core::sc_event all_finalized_;
    std::uint64_t polls_ = 0;
    std::uint64_t polls_while_stuck_ = 0;
};

}  // namespace ouro::mpi
