#include "statistics/link_statistics.hpp"

#include <utility>

#include "fabric/probe.hpp"
#include "formats/csv_writer.hpp"

namespace ouro {

LinkStatistics::LinkStatistics(Torus torus) : torus_(std::move(torus)), counts_(link_count(torus_)) {}

void LinkStatistics::probes_read(const Probes& probes) {
    probes.for_each_flit([&](const ProbedFlit& flit) {
        if (!flit.moved()) {
            // At the end of its path a flit waits for no link, so it counts against the one that it blocks.
            const Channel channel = flit.goes_on() ? flit.onward() : flit.arrived();
            ++counts_[link_index(channel)][number(flit.vc_class())].stalls[static_cast<int>(flit.stall())];
        } else if (flit.goes_on()) {
            ++counts_[link_index(flit.onward())][number(flit.vc_class())].flits;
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
            for (int index = 0; index < class_count && torus_.has_link(node, port); ++index) {
                const auto vc_class = static_cast<VcClass>(index);
                const auto& [flits, stalls] = counts({node, port}, vc_class);
                const auto [held, no_credit, receiver, arbitration] = stalls;
                csv.row(number(node), number(neighbour), name_of(port), name_of(vc_class), flits,
                        held + no_credit + receiver + arbitration, held, no_credit, receiver, arbitration);
            }
        }
    }
}

}  // namespace ouro
