#pragma once

#include <vector>

#include "fabric/probe.hpp"
#include "fabric/routers.hpp"
#include "fabric/verilated_context.hpp"
#include "fabric/verilated_ports.hpp"

namespace ouro {

/// `Model` acts on both edges of its clock.
template <typename Model>
class RouterArray : public Routers {
public:
    RouterArray(const Torus& torus, const FabricOptions& options)
        : torus_(torus), probes_(torus.node_count() * ports * probe_words) {
        for (const Node node : torus.nodes()) {
            Model& model = *models_.emplace_back(std::make_unique<Model>(&context_));
            tie_straps(model, straps_of(torus, node, options));
            model.rst_i = 1;
            model.eval();
            tick(model);
            model.rst_i = 0;
        }
    }

    void step(Wires& wires, Slice& slice, bool probing) override {
        wires.awake.for_each(slice.first_word, slice.last_word, [&](Node node) {
            Model& model = router(node);
            LinkWires& links = wires.links[number(node)];
            LocalWires& local = wires.locals[number(node)];
            drive_inputs(model, links, local);
            model.probe_i = probing;
            tick(model);
            links.control = {};
            local.inject = 0;
            local.inject_ready = model.inject_ready_o;
            slice.woken.add(node, model.idle_o == 0);
            ++slice.router_steps;
            copy_links(model, node, wires, slice);
            if (model.tap_o != 0) copy_taps(model, node, slice);
        });
    }

    std::span<const PortProbe> read_probes(const NodeSet& clocked) override {
        PortProbe* next = probes_.data();
        clocked.for_each([&](Node node) {
            const Model& model = router(node);
#pragma GCC unroll 12
            for (int word = 0; word < ports * probe_words; ++word) {
                // Written in any case, since a branch here would often be mispredicted.
                *next = PortProbe::of(read_port<std::uint64_t>(model.probe_o, word), node, word);
                next += next->word != 0 ? 1 : 0;
            }
        });
        return {probes_.data(), next};
    }

private:
    static constexpr int ports = ports_of<Model>;

    [[nodiscard]] Model& router(Node node) const {
        return *models_[number(node)];
    }

    static void tick(Model& model) {
        model.clk_i ^= 1;
        model.eval();
    }

    void copy_links(const Model& model, Node node, Wires& wires, Slice& slice) const {
        unsigned flits = 0;
#pragma GCC unroll 6
        for (int port = 0; port < ports; ++port) {
            const auto control = read_port<LinkControl>(model.link_o, port);
            const Node neighbour = torus_.neighbour(node, static_cast<Port>(port));
            const int far_port = number(opposite(static_cast<Port>(port)));
            LinkWires& arriving = wires.next_links[number(neighbour)];
            arriving.control[far_port] = control;
            arriving.data[far_port] = read_port<FlitData>(model.link_data_o, port);
            slice.woken.add(neighbour, control != 0);
            flits += layout::link_valid.of(control);
        }
        slice.flit_hops += flits;
    }

    static void copy_taps(const Model& model, Node node, Slice& slice) {
        for (int port = 0; port < ports; ++port) {
            const std::uint64_t tap = element(model.tap_o, port, layout::tap_bits);
            if (layout::tap_valid.of(tap) == 0) continue;
            slice.taps.push_back({read_port<FlitData>(model.tap_data_o, port), node, static_cast<Port>(port),
                                  static_cast<Vc>(layout::tap_vc.of(tap)), layout::tap_multicast.of(tap) != 0,
                                  layout::tap_tail.of(tap) != 0});
        }
    }

    const Torus& torus_;
    std::vector<PortProbe> probes_;
    SerialContext context_;
    std::vector<std::unique_ptr<Model>> models_;
};

}  // namespace ouro
