#include "fabric/probe.hpp"

#include "fabric/layout.hpp"

namespace ouro {
namespace {

Stall stall_of(int state) {
    switch (state) {
        case layout::state_channel_held:
            return Stall::channel_held;
        case layout::state_no_credit:
            return Stall::no_credit;
        case layout::state_receiver:
            return Stall::receiver;
        default:
            return Stall::arbitration;
    }
}

}  // namespace

void report_probe(const Torus& torus, Cycle cycle, Node node, Port port, std::uint64_t probe,
                  std::span<FabricObserver* const> observers) {
    for (int queue = 0; probe != 0; ++queue, probe >>= layout::probe_bits) {
        const int state = layout::probe_state.of(probe);
        if (state == layout::state_empty) continue;

        FrontFlit flit{.node = node,
                       .delivered = layout::probe_deliver.of(probe) != 0,
                       .head = layout::probe_head.of(probe) != 0,
                       .tail = layout::probe_tail.of(probe) != 0};
        if (queue < vc_count) flit.arrived = {torus.neighbour(node, port), opposite(port), static_cast<Vc>(queue)};
        if (layout::probe_forward.of(probe) != 0) {
            flit.onward = {node, static_cast<Port>(layout::probe_port.of(probe)),
                           static_cast<Vc>(layout::probe_vc.of(probe))};
        }
        for (FabricObserver* observer : observers) {
            if (state == layout::state_moved) {
                observer->flit_moved(cycle, flit);
            } else {
                observer->flit_stalled(cycle, flit, stall_of(state));
            }
        }
    }
}

}  // namespace ouro
