#include "fabric/probe.hpp"

namespace ouro {

void FabricObserver::probes_read(const Probes& probes) {
    probes.for_each_flit([&](const ProbedFlit& flit) {
        if (flit.moved()) {
            flit_moved(probes.cycle, flit.decoded());
        } else {
            flit_stalled(probes.cycle, flit.decoded(), flit.stall());
        }
    });
}

}  // namespace ouro
