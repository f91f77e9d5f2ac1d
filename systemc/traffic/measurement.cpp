#include "traffic/measurement.hpp"

#include <algorithm>

namespace ouro {
namespace {

/// A network that is filling up for the first time looks saturated, so it is given this long.
Cycle time_to_fill(int packet_flits) {
    return 1000 + 10 * packet_flits;
}

}  // namespace

Measurement::Measurement(const sc_core::sc_module_name& name, TorusNetwork& network, SyntheticTraffic& traffic,
                         Window window)
    : sc_module(name), network_(network), traffic_(traffic), window_(window), alarm_(network), cycles_(window.end()) {
    SC_METHOD(take_census);
    sensitive << alarm_.event();
    network.observe(*this);
}

/// A census counts what happened before its cycle.
Cycle Measurement::next_census() const {
    return window_.warmup + (censuses_.empty() ? 0 : (window_.cycles << censuses_.size()) / 4);
}

void Measurement::take_census() {
    while (!complete_ && next_census() <= network_.now() + 1) {
        const Cycle cycle = next_census();
        censuses_.push_back(cycle == 0 ? Census(network_.torus().node_count()) : traffic_.census());
        if (censuses_.size() < 3) continue;
        if (!created_in_window_) close_window();

        const auto latest = std::span(censuses_).last<3>();
        backlog_grows_ = backlog_keeps_growing(latest[0], latest[1], latest[2], traffic_.options().burst.value_or(1));
        if (backlog_grows_ ? cycle >= time_to_fill(traffic_.options().packet_flits) : window_has_arrived()) stop();
    }
    if (!complete_) alarm_.set(next_census() - 1);
}

void Measurement::close_window() {
    std::uint64_t created = 0;
    std::uint64_t finished = 0;
    std::optional<std::uint64_t> least_finished;
    for (const Node node : network_.torus().nodes()) {
        const auto& before = censuses_.front()[number(node)];
        const auto& after = censuses_.back()[number(node)];
        const auto from_here = after.finished - before.finished;
        created += after.created - before.created;
        finished += from_here;
        if (traffic_.options().demand->load(node) > 0) {
            least_finished = std::min(from_here, least_finished.value_or(from_here));
        }
    }
    const auto load = [&](std::uint64_t messages, int sources) {
        return static_cast<double>(messages * traffic_.options().packet_flits) /
               static_cast<double>(window_.cycles * sources);
    };
    const int nodes = network_.torus().node_count();
    loads_ = {load(created, nodes), load(finished, nodes), load(least_finished.value_or(0), 1)};
    created_in_window_ = created;
}

void Measurement::stop() {
    complete_ = true;
    alarm_.cancel();
    traffic_.stop();
}

void Measurement::message_finished(Cycle cycle, const MessageRecord& message) {
    cycles_ = std::max(cycles_, cycle);
    if (!window_.holds(message.created)) return;
    ++finished_of_window_;
    if (window_has_arrived() && !backlog_grows_) stop();
}

}  // namespace ouro
