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

RtlRouting::RtlRouting(const RoutesPlugin& plugin, const Torus& torus)
    : plugin_(plugin), torus_(torus), straps_(torus.node_count()) {}

Channel RtlRouting::first_hop(Node source, Node destination) const {
    if (const auto hop = ask(source, std::nullopt, header_for(destination))) return *hop;
    throw RunFailure(fmt::format("node {} has no route to node {}", number(source), number(destination)));
}

std::optional<Channel> RtlRouting::unicast(const Channel& arrived, Node destination) const {
    return ask(torus_.neighbour(arrived.node, arrived.port), arrived, header_for(destination));
}

std::optional<Channel> RtlRouting::worm(const Channel& arrived, std::uint32_t routing_flit) const {
    return ask(torus_.neighbour(arrived.node, arrived.port), arrived, routing_flit);
}

std::uint32_t RtlRouting::header_for(Node destination) const {
    return static_cast<std::uint32_t>(layout::header_destination(pack_axes(torus_.coordinates(destination))));
}

std::optional<Channel> RtlRouting::ask(Node node, const std::optional<Channel>& arrived, std::uint32_t flit) const {
    std::optional<Straps>& straps = straps_[number(node)];
    if (!straps) straps = straps_of(torus_, node);
    const int from_vc = arrived ? number(arrived->vc) : 0;
    const int from_port = arrived ? number(opposite(arrived->port)) : 0;
    const RouteAnswer answer = plugin_.ask({.dimensions = torus_.dimensions(),
                                            .place = straps->place,
                                            .label = straps->label,
                                            .neighbours = &straps->neighbours,
                                            .multicast = from_vc >= number(Vc::p),
                                            .injected = !arrived,
                                            .from_port = from_port,
                                            .from_lane = from_vc % 2 == 1,
                                            .flit = flit});
    if (!answer.forward) return std::nullopt;
    if (answer.port >= torus_.ports()) {
        throw RunFailure(fmt::format("node {} routes to port {}, which it lacks", number(node), answer.port));
    }
    if (arrived && answer.port == from_port) {
        throw RunFailure(fmt::format("node {} routes back the way of channel {}", number(node), name_of(*arrived)));
    }
    return Channel{node, static_cast<Port>(answer.port), static_cast<Vc>(from_vc / 2 * 2 + (answer.lane ? 1 : 0))};
}

}  // namespace ouro::tb
