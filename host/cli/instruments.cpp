#include "cli/instruments.hpp"

#include <fmt/format.h>

#include <utility>

#include "cli/wave_arguments.hpp"
#include "nic/torus_network.hpp"
#include "support/text.hpp"

namespace ouro {

Instruments::Instruments(Options& options) : options_(options) {
    options.heading("Options");
    options.output("--links", links_file_, "Write the flits and stalls of each link, by class, as CSV");
    options.output("--report", report_file_, "Write an HTML page of latencies, with a heat map of the links");
}

void Instruments::attach(TorusNetwork& network, std::optional<Cycle> expected_cycles) {
    options_.waves->attach(network);
    if (links_file_ || report_file_) network.observe(links_.emplace(network.torus()));
    if (report_file_) report_.emplace(network);
    if (ProgressLine::has_terminal()) network.observe(*this);
    expected_cycles_ = expected_cycles;
}

void Instruments::finish() {
    progress_.erase();
    options_.waves->finish();
    if (!links_) return;
    if (links_file_) links_file_.write([&](std::ostream& out) { links_->write_csv(out); });
    if (report_) report_file_.write(report_->html(options_.configuration(), *links_));
}

void Instruments::message_delivered(Cycle cycle, const MessageRecord& /*message*/, Node /*destination*/) {
    if (std::exchange(last_seen_, cycle) == cycle || !progress_.due()) return;
    auto text = "cycle " + with_commas(cycle);
    if (expected_cycles_ && cycle < *expected_cycles_) {
        text += fmt::format(" of {} ({} %)", with_commas(*expected_cycles_), 100 * cycle / *expected_cycles_);
    }
    progress_.show(text);
}

}  // namespace ouro
