#pragma once

#include <cstdint>

#include "fabric/fabric_options.hpp"
#include "topology/plan.hpp"

namespace ouro {

enum class PortModel : std::uint8_t {
    all,   ///< A node sends and receives on all of its links at once.
    one,   ///< One flit in and one flit out per cycle.
    axis,  ///< The RTL's AXI4-Stream endpoint, as in `ouro_torus`.
};

struct NetworkOptions {
    Torus torus{{8, 8}};
    FabricOptions fabric;
    PortModel port_model = PortModel::all;
    Plan plan = Plan::multipath;
    Cycle max_cycles = last_cycle;  ///< A run that gets past it fails.
};

}  // namespace ouro
