// Compiled by scripts/regress together with a verilated ouro_routes, whose class is Model.
#include <cstring>

#include "Model.h"
#include "fabric/verilated_context.hpp"
#include "models/plugins.hpp"

namespace ouro::tb {
namespace {

Model& model() {
    static SerialContext context;
    static Model routes(&context);
    return routes;
}

RouteAnswer ask(const RouteQuestion& question) {
    Model& routes = model();
    routes.dimensions_i = static_cast<CData>(question.dimensions);
    routes.place_i = question.place;
    routes.label_i = question.label;
    std::memcpy(routes.neighbours_i.data(), question.neighbours, sizeof routes.neighbours_i);
    routes.multicast_i = question.multicast;
    routes.injected_i = question.injected;
    routes.from_port_i = static_cast<CData>(question.from_port);
    routes.from_class_i = static_cast<CData>(question.from_class);
    routes.header_i = question.flit;
    routes.routing_i = question.flit;
    routes.eval();
    return {routes.forward_o != 0, routes.port_o, routes.class_o};
}

ClassVcs vcs_of(int vc_class, bool four_vcs) {
    Model& routes = model();
    routes.from_class_i = static_cast<CData>(vc_class);
    routes.four_vcs_i = four_vcs;
    routes.eval();
    return {routes.vcs_o, routes.escape_o};
}

}  // namespace

extern "C" [[gnu::visibility("default")]] const RoutesPlugin ouro_routes_plugin{ask, vcs_of};

}  // namespace ouro::tb
