#include "statistics/link_statistics.hpp"

#include <utility>

#include "fabric/probe.hpp"
#include "formats/csv_writer.hpp"

namespace ouro {

LinkStatistics::LinkStatistics(Torus torus) : torus_(std::move(torus)), counts_(channel_count(torus_)) {}

void LinkStatistics::probes_read(const Probes& probes) {
    probes.for_each_flit([&](const ProbedFlit& flit) {
        if (!flit.moved()) {
            // At the end of its path a flit waits for no link, so it counts against the one that it blocks.
            const Channel channel = flit.goes_on() ? flit.onward() : flit.arrived();
            ++counts_[channel_index(channel)].stalls[static_cast<int>(flit.stall())];
        } else if (flit.goes_on()) {
            ++counts_[channel_index(flit.onward())].flits;
        }
    });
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
