#include "cli/network_arguments.hpp"

#include <fmt/format.h>

#include <array>

#include "fabric/channel.hpp"
#include "nic/axis_limits.hpp"

namespace ouro {
namespace {

bool is_mesh(const std::optional<Torus>& torus) {
    return torus && torus->is_mesh();
}

}  // namespace

Option& declare_torus(Options& options, std::optional<Torus>& torus) {
    return options.add({"--torus", "SHAPE", "Sides of the torus, as in 16, 8x8 or 4x4x4",
                        [&torus](std::string_view typed) {
                            if (!is_mesh(torus)) torus = parse_torus(typed);
                        },
                        [&torus] { return torus && !torus->is_mesh() ? Setting(torus->name()) : Setting(); }});
}

void declare_torus_and_mesh(Options& options, std::optional<Torus>& torus) {
    declare_torus(options, torus).needs({[&torus] { return !is_mesh(torus); }, "with --mesh"}).rival = "--mesh";
    options
        .add({"--mesh", "SHAPE", "In place of --torus: the same without the links from edge to edge",
              [&torus](std::string_view typed) { torus = parse_torus(typed, Edges::mesh); },
              [&torus] { return is_mesh(torus) ? Setting(torus->name()) : Setting(); }})
        .rival = "--torus";
}

void declare_vcs(Options& options, int& vcs) {
    options.add({"--vcs", "N", fmt::format("Virtual channels on each link, {} or {}", few_vcs, max_vcs),
                 [&vcs](std::string_view typed) {
                     vcs = static_cast<int>(parse_integer(typed, few_vcs, max_vcs));
                     if (vcs != few_vcs && vcs != max_vcs) {
                         throw BadInput(fmt::format("a link has {} or {} VCs, not {}", few_vcs, max_vcs, vcs));
                     }
                 },
                 [&vcs] { return Setting(std::int64_t{vcs}); }});
}

NetworkArguments::NetworkArguments(Options& options, NetworkChoices choices) : options_(options) {
    static constexpr std::array<std::string_view, 3> port_models{"all", "one", "axis"};
    if (choices.default_torus) torus_ = network_.torus;
    options.heading("Network");
    declare_torus_and_mesh(options, torus_);
    declare_vcs(options, network_.fabric.vcs);
    options.integer("--vc-depth", network_.fabric.vc_depth, min_vc_depth, max_vc_depth,
                    fmt::format("Flits that a virtual channel buffers, {} to {}", min_vc_depth, max_vc_depth));
    options.integer("--hop-cycles", network_.fabric.hop_cycles, min_hop_cycles, max_hop_cycles,
                    "The router's pipeline: 2, or 3 for a faster clock");
    options.integer("--link-cycles", network_.fabric.link_cycles, 0, max_link_cycles,
                    fmt::format("Registers on every link, 0 to {}", max_link_cycles));
    options.choice("--routing", network_.fabric.routing, routing_names, "The order in which unicasts take the axes");
    // The AXI4-Stream endpoint has one plan, so a command that picks its own plans cannot use it.
    options.choice("--port-model", network_.port_model, std::span(port_models).first(choices.plan ? 3 : 2),
                   "How a node reaches its links");
    if (choices.plan) options.choice("--plan", network_.plan, plan_names(), "How a multicast is split");
    options.integer("--max-cycles", max_cycles_, 1, last_cycle, "Fail if the run takes longer");
    options
        .integer("--threads", network_.fabric.threads, 1, max_threads,
                 "Threads that step the routers, one for 64 nodes at most")
        .incidental = true;
    wave_.declare(options);
    options.heading("Options");
}

void NetworkArguments::use_torus_unless_given(const Torus& torus) {
    if (!is_shape_given()) torus_ = torus;
}

NetworkOptions NetworkArguments::resolve() const {
    auto network = network_;
    network.torus = torus_.value();
    check_axis_limits(network);
    network.max_cycles = max_cycles_.value_or(last_cycle);
    network.fabric.wave = wave_.resolve(network);
    return network;
}

}  // namespace ouro
