// ouro map: where to put the ranks.
#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/command.hpp"
#include "cli/network_arguments.hpp"
#include "cli/progress.hpp"
#include "formats/placement_files.hpp"
#include "formats/rank_traffic_file.hpp"
#include "formats/text_file.hpp"
#include "mapping/outcome.hpp"
#include "mapping/recorded_traffic.hpp"
#include "support/text.hpp"

namespace ouro {
namespace {

/// Turns the mapper's whole numbers back into the input's bytes, which may have fractions.
struct ByteScale {
    double units_per_byte;

    [[nodiscard]] double bytes(std::int64_t units) const { return static_cast<double>(units) / units_per_byte; }
    [[nodiscard]] Json json(std::int64_t units) const { return units_per_byte == 1 ? Json(units) : Json(bytes(units)); }
    [[nodiscard]] std::string text(std::int64_t units, std::string_view noun) const {
        return units_per_byte == 1 ? counted(units, noun) : fmt::format("{:.10g} {}s", bytes(units), noun);
    }
};

Json map_json(const mapping::Outcome& outcome, ByteScale scale) {
    const auto& [result, before, after] = std::tie(outcome.found, outcome.before, outcome.after);
    Json json;
    json["hop_bytes"] = {{"before", scale.json(before.hop_bytes)}, {"after", scale.json(after.hop_bytes)}};
    json["peak_load"] = {{"before", before.peak_load}, {"after", after.peak_load}};
    json["load_index"] = after.load_indices;
    json["load_index_before"] = before.load_indices;
    for (const auto& start : result.starts) json["starts"][std::string(start.name)] = scale.json(start.hop_bytes);
    json["mapping"] = result.mapping;
    return json;
}

std::string map_summary(const mapping::Problem& problem, const mapping::Outcome& outcome, ByteScale scale) {
    const auto& [before, after] = std::tie(outcome.before, outcome.after);
    const std::string_view how_before = outcome.was_given_a_run ? "as it ran" : "rank order";
    const std::int64_t bytes = problem.traffic.total_bytes();
    auto text = fmt::format("{}, {}, {} between them\n", problem.torus.title(), counted(problem.ranks(), "rank"),
                            scale.text(bytes, "byte"));
    for (const auto& [name, score] : {std::pair(how_before, &before), {"mapped", &after}}) {
        const auto fullest = std::ranges::max_element(score->load_indices);
        text += fmt::format("  {:<10}  {}, {:.2f} hops a byte; highest load index {:.2f}, on node {}\n", name,
                            scale.text(score->hop_bytes, "hop-byte"),
                            static_cast<double>(score->hop_bytes) / std::max(static_cast<double>(bytes), 1.0), *fullest,
                            fullest - score->load_indices.begin());
    }
    if (const double ratio = after.peak_load / before.peak_load; ratio < 0.99 || ratio > 1.01) {
        text += fmt::format("The fullest node needs {:.2f} times as long for its work as before\n", ratio);
    }
    if (outcome.is_unchanged) text += "No better mapping was found, so the ranks stay where they are\n";
    return text;
}

class MapCommand : public Command {
public:
    MapCommand() {
        options.input("traffic", traffic_file_, "A result of ouro mpirun, or a CSV file of source,destination,bytes")
            .require();
        options.integer("--ranks", ranks_, 1, mpi::max_ranks, "For a CSV file whose last ranks are silent")
            .alias("-n")
            .alias("-np");
        options.heading("Machine (by default the run's)");
        declare_torus_and_mesh(options, torus_);
        options.integer("--ranks-per-node", ranks_per_node_, 1, mpi::max_ranks, "Ranks that may share a node's core");
        options.input("--node-file", node_file_, "Unequal nodes, as a CSV file of node,speed,slots");
        options.heading("Search");
        options.real("--imbalance", search_.imbalance, 0, 1e6,
                     "Seek few hop-bytes alone, with no node's load further than this above the lowest peak");
        options.real("--effort", search_.effort, 0, 1000, "Multiplies the steps of annealing");
        options.integer("--seed", search_.seed, 0, no_limit, "Seed of the search");
        options.heading("Options");
        options.output("--out", out_, "Write the mapping as rank,node, for ouro mpirun --mapping");
    }

private:
    int run() override {
        RankTraffic traffic = read_rank_traffic(traffic_file_, mapping::max_total_bytes);
        settle_ranks(traffic);
        settle_machine(traffic);
        const mapping::Problem problem = mapping::problem_of(traffic, *torus_, capacities(traffic));
        const mapping::Outcome outcome = search(traffic, problem);
        const ByteScale scale{mapping::units_per_byte(traffic)};
        if (out_) out_.write([&](std::ostream& out) { write_mapping(out, outcome.found.mapping); });
        auto summary = map_summary(problem, outcome, scale);
        summary += out_ ? fmt::format("Give it to ouro mpirun with: {} --mapping FILE\n", machine_options())
                        : "Add --out FILE to write the mapping\n";
        report(summary, map_json(outcome, scale));
        return 0;
    }

    [[nodiscard]] bool is_on_torus_of(const RankTraffic& traffic) const {
        return traffic.run && traffic.run->torus == *torus_;
    }

    /// A mapping file names only nodes, so the run must be told the machine again.
    [[nodiscard]] std::string machine_options() const {
        auto words = fmt::format("-n {} --{} {}", *ranks_, torus_->kind(), torus_->name());
        if (*ranks_per_node_ > 1) words += fmt::format(" --ranks-per-node {}", *ranks_per_node_);
        if (!node_file_.empty()) words += " --node-file FILE";
        return words;
    }

    void settle_ranks(RankTraffic& traffic) {
        if (traffic.run) options.refuse({"--ranks"}, "with a result of ouro mpirun");
        if (!ranks_) ranks_ = static_cast<int>(traffic.work.size());
        if (*ranks_ < std::ssize(traffic.work)) {
            throw bad_line(traffic_file_, traffic.ranks_line,
                           fmt::format("there is no rank {} among {}; raise -n", traffic.work.size() - 1, *ranks_));
        }
        traffic.work.resize(*ranks_, 1);
    }

    void settle_machine(const RankTraffic& traffic) {
        if (traffic.run && !torus_) torus_ = traffic.run->torus;
        if (is_on_torus_of(traffic)) {
            if (!ranks_per_node_) ranks_per_node_ = traffic.run->ranks_per_node;
            if (node_file_.empty() && !traffic.run->node_file.empty()) use_node_file_of(*traffic.run);
        }
        if (!ranks_per_node_) ranks_per_node_ = 1;
        if (!torus_) torus_ = mpi::squarest_torus((*ranks_ - 1) / *ranks_per_node_ + 1);
    }

    void use_node_file_of(const RankTraffic::Run& run) {
        std::error_code ignored;
        if (!std::filesystem::is_regular_file(run.node_file, ignored)) {
            throw BadInput(fmt::format("{}: the run's node file, {}, is not here; name it with --node-file",
                                       traffic_file_.string(), in_quotes(run.node_file)));
        }
        options.find("--node-file")->set(run.node_file);
        options.check();
    }

    [[nodiscard]] std::vector<mpi::NodeCapacity> capacities(const RankTraffic& traffic) const {
        const mpi::NodeCapacity usual{.slots = *ranks_per_node_};
        auto nodes =
            node_file_.empty() ? std::vector(torus_->node_count(), usual) : read_node_file(node_file_, *torus_, usual);
        int slots = 0;
        for (const auto& node : nodes) slots += node.slots;
        if (slots < *ranks_) {
            const auto remedy = node_file_.empty() ? "--ranks-per-node" : "more slots in " + node_file_.string();
            const auto what =
                fmt::format("{} do not fit the {} of the {}; give a larger --{} or {}", counted(*ranks_, "rank"),
                            counted(slots, "slot"), torus_->title(), torus_->kind(), remedy);
            if (options.given("--ranks")) throw BadInput("--ranks: " + what);
            throw bad_line(traffic_file_, traffic.ranks_line, what);
        }
        return nodes;
    }

    [[nodiscard]] mapping::Outcome search(const RankTraffic& traffic, const mapping::Problem& problem) const {
        ProgressLine progress;
        auto watched = search_;
        watched.progress = [&](double done) {
            if (progress.due()) progress.show(fmt::format("Placing ranks: {:.0f} %", 100 * done));
        };
        return map_traffic(traffic, problem, watched);
    }

    std::filesystem::path traffic_file_;
    std::optional<int> ranks_;
    std::optional<Torus> torus_;
    std::optional<int> ranks_per_node_;
    std::filesystem::path node_file_;
    mapping::MapperOptions search_;
    OutputFile out_;
};

const Registration<MapCommand> map_registration({
    .name = "map",
    .summary = "Place ranks so that a program runs faster",
    .examples = "ouro map run.json --torus 8x8 --out mapping.csv\n"
                "ouro map traffic.csv --torus 4x4 --ranks-per-node 4 --node-file nodes.csv --out mapping.csv",
});

}  // namespace
}  // namespace ouro
