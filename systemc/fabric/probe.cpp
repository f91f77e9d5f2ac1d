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

void report_probe(const Torus& torus, Cycle cycle, Node node, Port port, std::uint64_t probe,
                  std::span<FabricObserver* const> observers) {
    const PortProbe only{probe, node, port};
    for (FabricObserver* observer : observers) observer->probes_read({torus, cycle, {&only, 1}});
}

}  // namespace ouro
