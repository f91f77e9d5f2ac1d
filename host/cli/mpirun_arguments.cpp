#include "cli/mpirun_arguments.hpp"

#include <fmt/format.h>

#include "formats/placement_files.hpp"
#include "nic/torus_network.hpp"
#include "processes/programs.hpp"
#include "processes/shell_words.hpp"
#include "recording/trace_recorder.hpp"

namespace ouro {
namespace {

std::string debugger_advice(int rank) {
    auto words = own_command_line();
    if (words.size() < 2) return {};
    words.insert(words.begin() + 2, {"--debug-rank", std::to_string(rank)});
    return fmt::format("\nTo stop there in a debugger:\n  gdb -ex run --args {}", shell_line(words));
}

}  // namespace

std::string describe(const mpi::Timing& timing) {
    if (timing.compute == mpi::Compute::measured) {
        const std::string reason = timing.why_uncountable.empty() ? "" : ", because " + timing.why_uncountable;
        return fmt::format("Computing was measured by the host's CPU clock{}; cycles vary from run to run", reason);
    }
    if (timing.why_uncountable.empty()) return "Computing was counted in instructions";
    return "Computing was counted in instructions, which misses some: " + timing.why_uncountable;
}

MpirunArguments::MpirunArguments(Options& options)
    : options_(options), network_(options, {.plan = false, .default_torus = false}), instruments_(options) {
    options.heading("Ranks");
    options.integer("--ranks-per-node", ranks_per_node_, 1, mpi::max_ranks, "Ranks that may share a node's core");
    options.input("--mapping", mapping_file_, "Place the ranks by a CSV file of rank,node");
    options.input("--node-file", node_file_, "Unequal nodes, as a CSV file of node,speed,slots");
    options.choice("--compute", compute_, mpi::compute_names,
                   "How computing is timed; by default counted, unless the program has code that does not count");
    options.real("--cycles-per-block", mpi_.cycles_per_block, 0, 1e6,
                 "Cycles for 8 instructions, or for 2 ns of measured time; with 0, computing is free");
    options.integer("--overhead", mpi_.overhead, 0, 1'000'000'000, "A core's cycles for each message sent or received");
    options.real("--clock-mhz", mpi_.clock_mhz, 1, 1e6, "What programs' clocks take a cycle for");
    options.choice("--collectives", mpi_.collectives, mpi::collectives_names,
                   "How to broadcast, reduce, allreduce, allgather and wait at a barrier");
    options.integer("--eager-limit", mpi_.eager_limit, 0, 1 << 20,
                    "Bytes above which a message waits for its receiver");
    options.integer("--stack-mib", mpi_.stack_mib, 1, 4096, "Each rank's stack, in MiB");
    options.integer("--seed", mpi_.seed, 0, 4'294'967'295, "Seconds into 2025 at the start; programs seed from time()");
    options.integer("--debug-rank", mpi_.debug_rank, 0, mpi::max_ranks - 1,
                    "The rank that a debugger of this command stops in");
    options.heading("Options");
    options.output("--record", record_file_, "Write the network's messages as a trace for ouro run");
}

MpiRun MpirunArguments::resolve(int ranks, std::vector<std::string> words) {
    if (mpi_.debug_rank >= ranks)
        throw BadInput(fmt::format("--debug-rank: there is no rank {} among {}", *mpi_.debug_rank, ranks));
    network_.use_torus_unless_given(mpi::squarest_torus((ranks + ranks_per_node_ - 1) / ranks_per_node_));
    MpiRun mpi_run{network_.resolve(), mpi_};
    const Torus& torus = mpi_run.network.torus;
    auto& [nodes, capacities] = mpi_run.mpi.placement;
    const mpi::NodeCapacity usual{.slots = ranks_per_node_};
    capacities = node_file_.empty() ? std::vector(torus.node_count(), usual) : read_node_file(node_file_, torus, usual);
    nodes = mpi::place_in_order(ranks, capacities);
    if (!mapping_file_.empty()) nodes = read_mapping(mapping_file_, torus, ranks, capacities);

    mpi_run.mpi.program = find_mpi_program(words.front());
    options_.check_clashes("program", mpi_run.mpi.program, Options::Use::read);
    mpi_run.mpi.arguments = std::move(words);
    mpi_run.mpi.prefix = installation_prefix();
    if (options_.given("--compute")) mpi_run.mpi.compute = compute_;
    if (!mpi_.debug_rank) mpi_run.mpi.advice_on_crash = debugger_advice;
    return mpi_run;
}

MpiResult MpirunArguments::run(const MpiRun& mpi_run, const std::function<void(TorusNetwork&)>& observe,
                               const std::function<void()>& conclude) {
    std::optional<TraceRecorder> recorder;
    MpiRun watched = mpi_run;
    if (record_file_) watched.observers.push_back(&recorder.emplace(mpi_run.network.torus).rank_observer());
    MpiResult result = simulate(watched, [&](TorusNetwork& network) {
        instruments_.attach(network);
        if (recorder) network.observe(*recorder);
        if (observe) observe(network);
    });
    compute_ = result.timing.compute;
    if (RunReport* report = instruments_.report()) {
        report->set_cycles(result.cycles);
        report->page().paragraph(describe(result.timing) + '.');
    }
    if (conclude) conclude();
    instruments_.finish();
    if (recorder) recorder->write(record_file_);
    return result;
}

}  // namespace ouro
