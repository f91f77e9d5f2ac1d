#pragma once

#include "nic/network_options.hpp"
#include "traffic/pattern.hpp"

namespace ouro {

/// A network counts as saturated where its mean latency is this many times that at zero load.
inline constexpr double saturation_factor = 3;

/// A network under `local` traffic. The defaults are those of a run.
struct ModelOptions {
    Torus torus = NetworkOptions().torus;
    double local_fraction = PatternOptions().local_fraction;
    int local_radius = PatternOptions().local_radius;
    int packet_flits = 4;
    int vc_depth = FabricOptions().vc_depth;
    PortModel port_model = PortModel::all;
    int vcs = FabricOptions().vcs;
    Routing routing = FabricOptions().routing;

    [[nodiscard]] bool is_covered() const { return port_model == PortModel::all || port_model == PortModel::one; }
};

/// The model was fitted to tori with the default pipeline.
inline bool has_modelled_links(const NetworkOptions& network) {
    return !network.torus.is_mesh() && network.fabric.cycles_per_hop() == FabricOptions().cycles_per_hop();
}

}  // namespace ouro
