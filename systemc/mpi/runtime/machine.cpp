#include "mpi/runtime/machine.hpp"

#include <fmt/format.h>
#include <sys/prctl.h>

#include <algorithm>

#include "mpi/runtime/crash_handler.hpp"
#include "support/text.hpp"

namespace ouro::mpi {

Machine::Machine(TorusNetwork& torus_network, const MpiOptions& mpi_options, int output)
    : Surroundings{mpi_options, torus_network},
      program_(std::make_shared<ProgramFile>(options.program)),
      symbols_(std::make_shared<Symbols>(program_)),
      output_(output) {
    // A huge page would take 2 MiB for the few bytes that a rank uses of its stack.
    prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);
    for (int rank = 0; rank < options.placement.ranks(); ++rank) {
        const Node node = options.placement.nodes[rank];
        const auto core_name = fmt::format("core_{}", number(node));
        if (!cores_.contains(node)) cores_.try_emplace(node, core_name.c_str(), network.nic(node));
        ranks_.push_back(std::make_unique<Rank>(fmt::format("rank_{}", rank).c_str(), *this, cores_.at(node), rank));
    }
}

void Machine::run() {
    const CrashHandler crash_handler;
    witness.tell(&MpiObserver::run_started, options, symbols_);
    try {
        network.run();
    } catch (const RunFailure& failure) {
        // Those of a rank or of the network say enough. One at the limit of cycles does not.
        if (typeid(failure) != typeid(RunFailure)) throw;
        throw RunFailure(fmt::format("{}: {}", failure.what(), activities()));
    }
    if (!std::ranges::all_of(ranks_, &Rank::has_ended)) throw deadlock();
}

RankFailure Machine::deadlock() const {
    return {fmt::format("deadlock at cycle {}: {}", with_commas(network.now()), activities()), 1};
}

std::string Machine::activities() const {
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
    const std::string name = symbols_->site(site);
    return name.empty() ? name : fmt::format(" ({})", name);
}

void Machine::flush_output() {
    for (const auto& rank : ranks_) rank->process().flush();
}

bool Machine::count_poll_of_stuck_rank() {
    constexpr std::uint64_t polls_between_looks = 1024;
    constexpr std::uint64_t most_polls = 10'000'000;
    if (polls_++ % polls_between_looks == 0) {
        const bool is_stuck = network.unfinished_messages() == 0 && std::ranges::all_of(ranks_, &Rank::is_stuck);
        polls_while_stuck_ = is_stuck ? polls_while_stuck_ + polls_between_looks : 0;
        if (polls_while_stuck_ >= most_polls) network.fail(std::make_exception_ptr(deadlock()));
    }
    return polls_while_stuck_ > 0;
}

}  // namespace ouro::mpi
