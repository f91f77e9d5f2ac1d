#include <verilated_fst_c.h>

#include "TracedRouter1.h"
#include "TracedRouter2.h"
#include "TracedRouter3.h"
#include "fabric/router_array.hpp"
#include "support/errors.hpp"

namespace ouro {
namespace {

/// Routers that write one FST file. Cycle n starts at n ns, with a rising edge.
template <typename Model>
class TracedRouters : public RouterArray<Model, Edges::rising> {
public:
    TracedRouters(const Torus& torus, int vc_depth, WaveOptions wave)
        : RouterArray<Model, Edges::rising>(torus, vc_depth), wave_(std::move(wave)) {
        if (wave_.nodes.empty()) wave_.nodes = torus.nodes();
        for (const Node node : wave_.nodes) this->router(node).trace(&file_, 99);
        file_.open(wave_.file.c_str());
        if (!file_.isOpen()) throw BadInput(fmt::format("cannot write {}", wave_.file.string()));
    }

    void dump(Cycle cycle, Wires& wires) override {
        if (cycle < wave_.from || cycle > wave_.to) return;
        for (const Node node : wave_.nodes) {
            this->drive(this->router(node), wires.links[number(node)], wires.locals[number(node)], true);
            wires.awake.add(node);
        }
        for (const bool clock : {true, false}) {
            for (const Node node : wave_.nodes) {
                this->router(node).clk_i = clock;
                this->router(node).eval();
            }
            file_.dump(cycle * picoseconds_per_cycle + (clock ? 0 : picoseconds_per_cycle / 2));
        }
    }

private:
    static constexpr std::uint64_t picoseconds_per_cycle = 1000;

    WaveOptions wave_;
    VerilatedFstC file_;
};

}  // namespace

std::unique_ptr<Routers> make_traced_routers(const Torus& torus, int vc_depth, const WaveOptions& wave) {
    if (torus.dimensions() == 1) return std::make_unique<TracedRouters<TracedRouter1>>(torus, vc_depth, wave);
    if (torus.dimensions() == 2) return std::make_unique<TracedRouters<TracedRouter2>>(torus, vc_depth, wave);
    return std::make_unique<TracedRouters<TracedRouter3>>(torus, vc_depth, wave);
}

}  // namespace ouro
