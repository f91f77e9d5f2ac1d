// Compiled by scripts/regress together with a verilated ouro_routes, whose class is Model.
#include <cstring>

#include "Model.h"
#include "fabric/verilated_context.hpp"
#include "models/plugins.hpp"

namespace ouro::tb {
namespace {

RouteAnswer ask(const RouteQuestion& question) {
    static SerialContext context;
    static Model routes(&context);
    routes.dimensions_i = static_cast<CData>(question.dimensions);
    routes.place_i = question.place;
    routes.label_i = question.label;
    std::memcpy(routes.neighbours_i.data(), question.neighbours, sizeof routes.neighbours_i);
    routes.multicast_i = question.multicast;
    routes.injected_i = question.injected;
    routes.from_port_i = static_cast<CData>(question.from_port);
    routes.from_lane_i = question.from_lane;
    routes.header_i = question.flit;
    routes.routing_i = question.flit;
    routes.eval();
    return {routes.forward_o != 0, routes.port_o, routes.lane_o != 0};
}

}  // namespace

extern "C" [[gnu::visibility("default")]] const RoutesPlugin ouro_routes_plugin{ask};

}  // namespace ouro::tb
