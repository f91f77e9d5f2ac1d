#include "statistics/link_statistics.hpp"

#include <utility>

#include "formats/csv_writer.hpp"

namespace ouro {

LinkStatistics::LinkStatistics(Torus torus)
    : torus_(std::move(torus)), counts_(torus_.node_count() * max_ports * vc_count) {}

void LinkStatistics::flit_moved(Cycle /*cycle*/, const FrontFlit& flit) {
    if (flit.onward) ++counts_[index(*flit.onward)].flits;
}

void LinkStatistics::flit_stalled(Cycle /*cycle*/, const FrontFlit& flit, Stall reason) {
    // At the end of its path a flit waits for no link, so it counts against the one that it blocks.
    const auto& channel = flit.onward ? flit.onward : flit.arrived;
    if (channel) ++counts_[index(*channel)].stalls[static_cast<int>(reason)];
}

void LinkStatistics::write_csv(std::ostream& out) const {
    CsvWriter csv(out, {"source", "destination", "port", "vc", "flits", "stalls", "channel_held", "no_credit",
                        "receiver", "arbitration"});
    for (const Node node : torus_.nodes()) {
        for (int side = 0; side < torus_.ports(); ++side) {
            const auto port = static_cast<Port>(side);
            const Node neighbour = torus_.neighbour(node, port);
            for (int vc = 0; vc < vc_count && neighbour != node; ++vc) {
                const Channel channel{node, port, static_cast<Vc>(vc)};
                const auto [held, no_credit, receiver, arbitration] = counts(channel).stalls;
                csv.row(number(node), number(neighbour), name_of(port), name_of(channel.vc), counts(channel).flits,
                        held + no_credit + receiver + arbitration, held, no_credit, receiver, arbitration);
            }
        }
    }
}

}  // namespace ouro
