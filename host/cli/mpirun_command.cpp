// ouro mpirun: an MPI program on the RTL.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cli/command.hpp"
#include "cli/diagnosis_arguments.hpp"
#include "cli/energy_arguments.hpp"
#include "cli/mpirun_arguments.hpp"
#include "nic/torus_network.hpp"
#include "report/run_tables.hpp"
#include "support/text.hpp"

namespace ouro {
namespace {

Json mpirun_json(const MpiRun& run, const MpiResult& result) {
    Json ranks = Json::array();
    Json traffic = Json::array();
    for (int rank = 0; rank < std::ssize(result.ranks); ++rank) {
        const mpi::RankTotals& totals = result.ranks[rank];
        Json& row = ranks.emplace_back();
        row["rank"] = rank;
        row["node"] = number(run.mpi.placement.nodes[rank]);
        row["blocks"] = totals.blocks;
        row["overheads"] = totals.overheads;
        row["compute_cycles"] = totals.compute_cycles;
        row["mpi_cycles"] = totals.mpi_cycles;
        row["end"] = totals.end;
        for (const auto& [destination, volume] : totals.sent) {
            Json& pair = traffic.emplace_back();
            pair["source"] = rank;
            pair["destination"] = destination;
            pair["messages"] = volume.messages;
            pair["bytes"] = volume.bytes;
        }
    }
    Json json;
    json["cycles"] = result.cycles;
    json["exit_code"] = result.exit_code;
    json["flit_hops"] = result.totals.flit_hops;
    json["buffer_writes"] = result.totals.buffer_writes;
    json["router_steps"] = result.totals.router_steps;
    json["uncounted_libraries"] = result.timing.uncounted_libraries;
    json["ranks"] = std::move(ranks);
    json["traffic"] = std::move(traffic);
    return json;
}

std::string mpirun_summary(const MpiRun& run, const MpiResult& result) {
    mpi::RankTotals all;
    mpi::Volume sent;
    for (const mpi::RankTotals& rank : result.ranks) {
        all.compute_cycles += rank.compute_cycles;
        all.mpi_cycles += rank.mpi_cycles;
        for (const auto& [destination, volume] : rank.sent) {
            sent.messages += volume.messages;
            sent.bytes += volume.bytes;
        }
    }
    const auto percent = [&](Cycle cycles) {
        return 100 * static_cast<double>(cycles) /
               static_cast<double>(std::max<Cycle>(result.cycles, 1) * result.ranks.size());
    };
    auto text = fmt::format("{}, {}: {}, {:.4g} s at {:g} MHz\n", run.network.torus.title(),
                            counted(result.ranks.size(), "rank"), counted(result.cycles, "cycle"),
                            static_cast<double>(result.cycles) / run.mpi.cycles_per_second(), run.mpi.clock_mhz);
    text += fmt::format("Ranks computed for {:.1f} % of that and were in MPI for {:.1f} %; they exchanged {} in {}\n",
                        percent(all.compute_cycles), percent(all.mpi_cycles), counted(sent.bytes, "byte"),
                        counted(sent.messages, "message"));
    if (run.mpi.cycles_per_block > 0) text += describe(result.timing) + '\n';
    const auto failed =
        std::ranges::find_if(result.ranks, [](const mpi::RankTotals& rank) { return rank.exit_code != 0; });
    if (failed != result.ranks.end())
        text += fmt::format("Rank {} exited with code {}\n", failed - result.ranks.begin(), result.exit_code);
    return text;
}

class MpirunCommand : public Command {
public:
    MpirunCommand() {
        options.integer("--ranks", ranks_, 1, mpi::max_ranks, "Copies of the program")
            .alias("-n")
            .alias("-np")
            .require();
        options.flag("--quiet", quiet_, "Print no summary");
        options.program(words_, "a program built by ouro-mpicc or MPICH, or a bundled workload, and its arguments")
            .require();
    }

private:
    int run() override {
        MpiRun mpi_run = mpi_.resolve(ranks_, words_);
        diagnosis_.prepare(mpi_run);
        energy_.prepare(mpi_run.network);
        const MpiResult result = mpi_.run(
            mpi_run,
            [&](TorusNetwork& network) {
                energy_.attach(network);
                diagnosis_.attach(network);
            },
            [&] { diagnosis_.conclude(mpi_.instruments().report()); });
        Json json = options.given("--json") ? mpirun_json(mpi_run, result) : Json();
        diagnosis_.add_to(json);
        diagnosis_.write_trace(mpi_run.network.torus);
        std::string summary = mpirun_summary(mpi_run, result) + depth_advice(mpi_run.network.fabric);
        energy_.report(result.totals, mpi_run.network.torus, result.cycles, summary, json);
        report((quiet_ ? "" : summary) + diagnosis_.summary(), json);
        return result.exit_code;
    }

    MpirunArguments mpi_{options};
    DiagnosisArguments diagnosis_{options};
    EnergyArguments energy_{options};
    int ranks_ = 1;
    bool quiet_ = false;
    std::vector<std::string> words_;
};

const Registration<MpirunCommand> mpirun_command({"mpirun", "Run an MPI program, a rank on each node's core",
                                                  "ouro-mpicc -O2 -g app.c -o app\n"
                                                  "ouro mpirun -n 64 --torus 8x8 --json run.json ./app arguments\n"
                                                  "ouro mpirun -n 16 stencil",
                                                  true});

}  // namespace
}  // namespace ouro
