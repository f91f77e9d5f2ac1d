#include "cli/wave_arguments.hpp"

#include <fmt/format.h>

#include "support/errors.hpp"

namespace ouro {
namespace {

void parse_window(std::string_view text, WaveOptions& wave) {
    const auto colon = text.find(':');
    if (colon == std::string_view::npos) throw BadInput(fmt::format("expected FROM:TO, not {}", in_quotes(text)));
    const auto from = text.substr(0, colon);
    const auto to = text.substr(colon + 1);
    if (!from.empty()) wave.from = parse_integer(from, 0, last_cycle);
    if (!to.empty()) wave.to = parse_integer(to, 0, last_cycle);
    if (wave.to < wave.from) throw BadInput(fmt::format("{} ends before it starts", text));
}

}  // namespace

void WaveArguments::declare(Options& options) {
    options.heading("Waveforms");
    options.output("--wave", file_, "Dump the routers' signals as FST");
    options.text("--wave-cycles", cycles_, "FROM:TO", "Dump only these cycles");
    options.text("--wave-nodes", nodes_, "LIST", "Dump only these nodes, as in 0,1,8");
}

std::optional<WaveOptions> WaveArguments::resolve(const Options& options, const Torus& torus) const {
    if (!file_) {
        options.refuse({"--wave-cycles", "--wave-nodes"}, "without --wave");
        return std::nullopt;
    }
    if (file_.is_standard_output()) throw BadInput("--wave: a waveform needs a file, not standard output");
    WaveOptions wave{.file = file_.path()};
    if (!cycles_.empty()) parsed("--wave-cycles", [&] { parse_window(cycles_, wave); });
    if (!nodes_.empty()) wave.nodes = parsed("--wave-nodes", [&] { return parse_nodes(nodes_, torus); });
    return wave;
}

}  // namespace ouro
