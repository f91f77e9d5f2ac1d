#include "cli/wave_arguments.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <set>

#include "processes/shell_words.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"
#include "wave/debugger.hpp"

namespace ouro {
namespace {

/// A command's arguments, but for those that a rerun replaces. A program's own are left alone.
std::vector<std::string> without_wave_options(std::span<const std::string> arguments, const Option* program) {
    const std::size_t ours =
        arguments.size() - (program != nullptr ? std::get<std::vector<std::string>>(program->value()).size() : 0);
    std::vector<std::string> rest;
    for (std::size_t index = 0; index < arguments.size(); ++index) {
        const std::string& word = arguments[index];
        const std::string name = word.substr(0, word.find('='));
        if (index >= ours || (name != "--wave" && name != "--wave-cycles" && name != "--wave-nodes")) {
            rest.push_back(word);
        } else if (name == word) {
            ++index;
        }
    }
    return rest;
}

}  // namespace

WaveArguments::WaveArguments() : debugger_(std::make_unique<Debugger>()) {}

WaveArguments::~WaveArguments() = default;

void WaveArguments::declare(Options& options) {
    options_ = &options;
    options.waves = this;
    options.heading("Waveforms");
    options.output("--wave", file_, "Dump the routers' signals as FST, with a GTKWave save file beside it");
    options.text("--wave-cycles", cycles_, "FROM:TO", "Dump only these cycles");
    options.text("--wave-nodes", nodes_, "LIST", "Dump only these nodes, as in 0,1,8");
    options.integer("--follow", followed_, 0, no_limit, "Print this message's journey, and lay it out in the waveform")
        .placeholder = "MESSAGE";
}

std::optional<WaveOptions> WaveArguments::resolve(const NetworkOptions& network) const {
    if (!file_) {
        options_->refuse({"--wave-cycles", "--wave-nodes"}, "without --wave");
        return std::nullopt;
    }
    parsed("--wave", [&] { check_files(); });
    const auto [first, last] = parsed("--wave-cycles", [&] { return parse_cycle_range(cycles_); });
    if (first >= network.max_cycles) {
        throw BadInput(fmt::format("--wave-cycles: --max-cycles ends the run before cycle {}", with_commas(first)));
    }

    const auto listed =
        parsed("--wave-nodes", [&] { return parse_nodes(nodes_.empty() ? "all" : nodes_, network.torus); });
    const std::set nodes(listed.begin(), listed.end());
    if (std::ssize(nodes) > max_wave_nodes) {
        throw BadInput(fmt::format("--wave: a waveform shows at most {}, not {}; choose some with --wave-nodes",
                                   counted(max_wave_nodes, "node"), with_commas(nodes.size())));
    }
    WaveOptions wave{.file = file_.path(), .from = first, .to = last, .nodes = {nodes.begin(), nodes.end()}};
    debugger_->record(wave, options_->drafts, network.torus, followed_ && cycles_.empty());
    return wave;
}

void WaveArguments::check_files() const {
    std::error_code ignored;
    if (file_.is_standard_output() || std::filesystem::is_other(file_.path(), ignored)) {
        throw BadInput("a waveform needs a file, not standard output, a pipe or a device");
    }
    if (same_but_for_case(file_.path().extension().string(), ".vcd")) {
        throw BadInput("waveforms are FST, not VCD; name a .fst file, which GTKWave's fst2vcd converts");
    }
    const auto save_file = save_file_beside(file_.path());
    OutputFile(save_file).check();
    options_->check_clashes("its save file", save_file, Options::Use::replaced);
}

void WaveArguments::expect_messages(std::uint64_t count) const {
    debugger_->promise_unique_names();
    if (!followed_ || *followed_ < count) return;
    throw BadInput(fmt::format("--follow: there is no message {}; the run has {}, numbered from 0", *followed_,
                               counted(count, "message")));
}

void WaveArguments::expect_traffic(Cycle measured, const std::function<bool(std::uint64_t, Cycle)>& is_created) {
    debugger_->promise_unique_names();
    if (options_->given("--max-cycles")) return;
    // How long the last messages take is known only afterwards; few runs need as long again.
    horizon_ = 2 * measured;
    const auto refuse = [&](const std::string& what) {
        throw BadInput(fmt::format("{} long after the {} of traffic; if the run does last so long, give --max-cycles",
                                   what, counted(measured, "cycle")));
    };
    if (const Cycle first = parse_cycle_range(cycles_).first; first > *horizon_) {
        refuse(fmt::format("--wave-cycles: cycle {} is", with_commas(first)));
    }
    if (followed_ && !is_created(*followed_, *horizon_)) {
        refuse(fmt::format("--follow: message {} is created, if ever,", *followed_));
    }
}

void WaveArguments::attach(TorusNetwork& network) {
    debugger_->attach(network, followed_);
}

void WaveArguments::finish() {
    debugger_->finish();
}

std::optional<std::string> WaveArguments::fail(const std::exception& failure, std::string_view command,
                                               std::span<const std::string> arguments) {
    const auto scene = debugger_->fail(failure);
    if (!scene) return std::nullopt;
    const auto cycles = fmt::format("{}:{}", scene->cycles.first, scene->cycles.last);
    std::string nodes = scene->nodes.empty() ? "all" : "";
    for (const Node node : scene->nodes) nodes += fmt::format("{}{}", nodes.empty() ? "" : ",", number(node));
    if (cycles == cycles_ && nodes == nodes_) return std::nullopt;

    std::vector<std::string> words{program_invocation_name,
                                   std::string(command),
                                   "--wave",
                                   "failure.fst",
                                   "--wave-cycles",
                                   cycles,
                                   "--wave-nodes",
                                   nodes};
    if (horizon_ && scene->cycles.first > *horizon_)
        words.insert(words.end(), {"--max-cycles", std::to_string(last_cycle)});
    std::ranges::move(without_wave_options(arguments, options_->find("program")), std::back_inserter(words));
    return shell_line(words);
}

const std::string& WaveArguments::notes() const {
    return debugger_->notes();
}

}  // namespace ouro
