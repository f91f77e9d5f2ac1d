#include "mpi/runtime/machine.hpp"

#include <fmt/format.h>
#include <sys/prctl.h>

#include <algorithm>
#include <set>
#include <thread>

#include "mpi/binary/countability.hpp"
#include "support/interruption.hpp"
#include "support/text.hpp"
#include "support/write_failure.hpp"

namespace ouro::mpi {

using namespace std::chrono_literals;

Machine::Machine(TorusNetwork& torus_network, const MpiOptions& mpi_options, Launcher& launcher,
                 CollectiveAdvisor& collective_advisor)
    : Surroundings{mpi_options, torus_network}, advisor(collective_advisor), launcher_(launcher) {
    // A huge page would take 2 MiB for the few bytes that a rank's thread uses of its stack.
    prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);
    for (int rank = 0; rank < options.placement.ranks(); ++rank) {
        const Node node = options.placement.nodes[rank];
        const auto core_name = fmt::format("core_{}", number(node));
        if (!cores_.contains(node)) cores_.try_emplace(node, core_name.c_str(), *this, network.nic(node));
        ranks_.push_back(std::make_unique<SimulatedRank>(fmt::format("rank_{}", rank).c_str(), *this, cores_.at(node),
                                                         launcher.process(rank), rank));
    }
}

Timing Machine::greet_ranks() {
    Timing timing;
    std::set<std::string> seen;
    for (const auto& rank : ranks_) {
        const auto [files, has_one_openmp_thread] = rank->greeting();
        for (const std::string& file : files) {
            const auto why = seen.insert(file).second ? why_uncountable(file, has_one_openmp_thread) : std::nullopt;
            if (!why) continue;
            if (timing.why_uncountable.empty()) timing.why_uncountable = *why;
            timing.uncounted_libraries.push_back(std::filesystem::path(file).filename());
        }
    }
    timing.compute = options.compute.value_or(timing.why_uncountable.empty() ? Compute::counted : Compute::measured);
    if (timing.compute == Compute::measured) timing.uncounted_libraries.clear();
    for (const auto& rank : ranks_) rank->welcome(timing.compute);
    return timing;
}

Timing Machine::run() {
    Timing timing = greet_ranks();
    MpiOptions settled = options;
    settled.compute = timing.compute;
    witness.tell(&MpiObserver::run_started, settled, symbols);
    try {
        network.run();
    } catch (const RunFailure& failure) {
        // Those of a rank or of the network say enough. One at the limit of cycles does not.
        if (typeid(failure) != typeid(RunFailure)) throw;
        throw RunFailure(fmt::format("{}: {}", failure.what(), activities()));
    }
    if (!std::ranges::all_of(ranks_, &SimulatedRank::has_ended)) {
        // A second thread may be about to call MPI, which is the better thing to report.
        if (timing.compute == Compute::measured) std::this_thread::sleep_for(200ms);
        fail_for_deadlock();
    }
    look_after_processes();
    throw_failure();
    return timing;
}

void Machine::fail(const RankFailure& failure) {
    keep_failure(std::make_exception_ptr(failure));
}

void Machine::keep_failure(const std::exception_ptr& failure) {
    if (has_failed()) return;
    failure_ = failure;
    network.fail(failure);
}

void Machine::throw_failure() const {
    if (failure_) std::rethrow_exception(failure_);
}

bool Machine::goes_on() {
    if (const auto now = std::chrono::steady_clock::now(); now >= next_look_) {
        next_look_ = now + 250ms;
        look_after_processes();
    }
    return !has_failed();
}

void Machine::look_after_processes() {
    if (const auto why = interruption()) fail({*why, 1});
    for (const auto& rank : ranks_) rank->check_it_lives();
    if (const auto error = launcher_.output_error()) keep_failure(std::make_exception_ptr(WriteFailure(*error)));
}

void Machine::fail_for_deadlock() {
    const std::string text = activities();
    for (const auto& rank : ranks_) rank->hear_last_words();
    look_after_processes();
    fail({fmt::format("deadlock at cycle {}: {}", with_commas(network.now()), text), 1});
}

std::string Machine::activities() {
    std::vector<std::string> of_rank;
    for (const auto& rank : ranks_) of_rank.push_back(rank->activity());
    std::vector<std::string> parts;
    for (std::size_t first = 0, last = 0; first < of_rank.size(); first = ++last) {
        while (last + 1 < of_rank.size() && of_rank[last + 1] == of_rank[first]) ++last;
        parts.push_back(first == last ? fmt::format("rank {} {}", first, of_rank[first])
                                      : fmt::format("each of ranks {} to {} {}", first, last, of_rank[first]));
    }
    constexpr std::size_t most_on_one_line = 4;
    if (parts.size() <= most_on_one_line) return fmt::to_string(fmt::join(parts, ", "));
    return fmt::format("\n  {}", fmt::join(parts, "\n  "));
}

std::string Machine::bracketed_site(Address site) const {
    const std::string name = symbols->site(site);
    return name.empty() ? name : fmt::format(" ({})", name);
}

void Machine::count_finalized() {
    if (++finalized_ < ranks_.size()) return;
    while (network.unfinished_messages() > 0) sc_core::wait(network.duration(1));
    all_finalized_.notify(sc_core::SC_ZERO_TIME);
}

void Machine::wait_for_all_to_finalize() {
    count_finalized();
    sc_core::wait(all_finalized_);
}

bool Machine::count_poll_of_stuck_rank() {
    constexpr std::uint64_t polls_between_looks = 1024;
    constexpr std::uint64_t most_polls = 10'000'000;
    if (polls_++ % polls_between_looks == 0) {
        const bool is_stuck =
            network.unfinished_messages() == 0 && std::ranges::all_of(ranks_, &SimulatedRank::is_stuck);
        polls_while_stuck_ = is_stuck ? polls_while_stuck_ + polls_between_looks : 0;
        if (polls_while_stuck_ >= most_polls) fail_for_deadlock();
    }
    return seems_stuck();
}

}  // namespace ouro::mpi
