#include "models/rtl_routing.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include "fabric/flit.hpp"
#include "support/errors.hpp"

namespace ouro::tb {
namespace {

const void* load(const char* library, const char* symbol) {
    void* handle = dlopen(library, RTLD_NOW);
    const void* plugin = handle != nullptr ? dlsym(handle, symbol) : nullptr;
    if (plugin == nullptr) throw BadInput(dlerror());
    return plugin;
}

}  // namespace

const RouterPlugin& load_router(const char* library) {
    return *static_cast<const RouterPlugin*>(load(library, "ouro_router_plugin"));
}

const RoutesPlugin& load_routes(const char* library) {
    return *static_cast<const RoutesPlugin*>(load(library, "ouro_routes_plugin"));
}

std::string name_of(const Hop& hop) {
    return fmt::format("{} {} in class {}", number(hop.node), name_of(hop.port), name_of(hop.vc_class));
}

RtlRouting::RtlRouting(const RoutesPlugin& plugin, const Torus& torus, FabricOptions options)
    : plugin_(plugin), torus_(torus), options_(std::move(options)), straps_(torus.node_count()) {
    for (int vc_class = 0; vc_class < class_count; ++vc_class) {
        classes_[vc_class] = plugin.vcs_of(vc_class, options_.vcs == few_vcs);
    }
}

Hop RtlRouting::first_hop(Node source, Node destination, bool x_first) const {
    RouteQuestion at_source = question(source, header_for(destination));
    if (x_first) at_source.place &= ~layout::place_two_orders.mask;
    const RouteAnswer answer = plugin_.ask(at_source);
    if (!answer.forward) {
        throw RunFailure(fmt::format("node {} has no route to node {}", number(source), number(destination)));
    }
    const Port port = port_of(source, answer);

    // The injection port works out the class, as for a packet that passes straight through.
    RouteQuestion at_port = question(source, header_for(destination));
    at_port.injected = false;
    at_port.from_port = number(opposite(port));
    at_port.from_class = number(VcClass::u1);
    return {source, port, static_cast<VcClass>(plugin_.ask(at_port).vc_class)};
}

std::optional<Hop> RtlRouting::unicast(const Hop& arrived, Node destination) const {
    return follow(arrived, false, header_for(destination));
}

std::optional<Hop> RtlRouting::worm(const Hop& arrived, std::uint32_t routing_flit) const {
    return follow(arrived, true, routing_flit);
}

const Straps& RtlRouting::straps(Node node) const {
    std::optional<Straps>& known = straps_[number(node)];
    if (!known) known = straps_of(torus_, node, options_);
    return *known;
}

RouteQuestion RtlRouting::question(Node node, std::uint32_t flit) const {
    const Straps& its = straps(node);
    return {.dimensions = torus_.dimensions(),
            .place = its.place,
            .label = its.label,
            .neighbours = &its.neighbours,
            .injected = true,
            .flit = flit};
}

std::optional<Hop> RtlRouting::follow(const Hop& arrived, bool multicast, std::uint32_t flit) const {
    const Node node = torus_.neighbour(arrived.node, arrived.port);
    RouteQuestion asked = question(node, flit);
    asked.multicast = multicast;
    asked.injected = false;
    asked.from_port = number(opposite(arrived.port));
    asked.from_class = number(arrived.vc_class);
    const RouteAnswer answer = plugin_.ask(asked);
    if (!answer.forward) return std::nullopt;
    if (answer.port == asked.from_port) {
        throw RunFailure(fmt::format("node {} routes back the way of link {}", number(node), name_of(arrived)));
    }
    return Hop{node, port_of(node, answer), static_cast<VcClass>(answer.vc_class)};
}

Port RtlRouting::port_of(Node node, const RouteAnswer& answer) const {
    if (answer.port >= torus_.ports()) {
        throw RunFailure(fmt::format("node {} routes to port {}, which it lacks", number(node), answer.port));
    }
    return static_cast<Port>(answer.port);
}

std::uint32_t RtlRouting::header_for(Node destination) const {
    return static_cast<std::uint32_t>(layout::header_destination(pack_axes(torus_.coordinates(destination))));
}

}  // namespace ouro::tb
