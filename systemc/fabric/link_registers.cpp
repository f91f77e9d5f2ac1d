#include "fabric/link_registers.hpp"

#include <deque>

#include "FastLinkRegisters.h"
#include "fabric/verilated_context.hpp"
#include "fabric/verilated_ports.hpp"

namespace ouro {
namespace {

/// The model acts on both edges of its clock.
void tick(FastLinkRegisters& model) {
    model.clk_i ^= 1;
    model.eval();
}

}  // namespace

struct LinkRegisters::Models {
    explicit Models(int nodes) : busy(nodes) {}

    SerialContext context;
    std::deque<FastLinkRegisters> by_node;
    NodeSet busy;
};

LinkRegisters::LinkRegisters(const Torus& torus, int cycles) : models_(std::make_unique<Models>(torus.node_count())) {
    for (int node = 0; node < torus.node_count(); ++node) {
        FastLinkRegisters& model = models_->by_node.emplace_back(&models_->context);
        model.cycles_i = static_cast<CData>(cycles);
        model.rst_i = 1;
        model.eval();
        tick(model);
        model.rst_i = 0;
    }
}

LinkRegisters::~LinkRegisters() = default;

void LinkRegisters::step(Wires& wires) {
    wires.awake.take(models_->busy, false);
    wires.awake.for_each([&](Node node) {
        FastLinkRegisters& model = models_->by_node[number(node)];
        LinkWires& links = wires.links[number(node)];
        write_port(model.link_i, links.control);
        write_port(model.link_data_i, links.data);
        for (int port = 0; port < max_ports; ++port) {
            links.control[port] = read_port<LinkControl>(model.link_o, port);
            links.data[port] = read_port<FlitData>(model.link_data_o, port);
        }
        tick(model);
        models_->busy.add(node, model.idle_o == 0);
    });
}

}  // namespace ouro
