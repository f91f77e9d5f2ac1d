#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "fabric/channel.hpp"
#include "fabric/straps.hpp"
#include "models/plugins.hpp"

namespace ouro::tb {

/// Throw BadInput unless the file is such a library.
const RouterPlugin& load_router(const char* library);
const RoutesPlugin& load_routes(const char* library);

/// A link, and the class in which a packet crosses it.
struct Hop {
    Node node;
    Port port;
    VcClass vc_class;

    friend bool operator==(const Hop&, const Hop&) = default;
};

/// "27 x+ in class u0".
std::string name_of(const Hop& hop);

/// Asks the RTL's routing modules which hop a packet takes next. There is none where it ends.
/// Throws RunFailure for a hop that the router cannot switch to.
class RtlRouting {
public:
    /// Of the options, only those that become straps matter.
    RtlRouting(const RoutesPlugin& plugin, const Torus& torus, FabricOptions options);

    /// With `x_first`, of a source that picks its port by dimension order whatever the routers' routing.
    [[nodiscard]] Hop first_hop(Node source, Node destination, bool x_first) const;
    [[nodiscard]] std::optional<Hop> unicast(const Hop& arrived, Node destination) const;
    [[nodiscard]] std::optional<Hop> worm(const Hop& arrived, std::uint32_t routing_flit) const;

    [[nodiscard]] unsigned vcs_of(VcClass vc_class) const { return classes_[number(vc_class)].vcs; }
    [[nodiscard]] Vc escape_of(VcClass vc_class) const { return static_cast<Vc>(classes_[number(vc_class)].escape); }
    [[nodiscard]] const Straps& straps(Node node) const;

private:
    /// What is asked at `node`, for a packet that has not come by a link.
    [[nodiscard]] RouteQuestion question(Node node, std::uint32_t flit) const;
    [[nodiscard]] std::optional<Hop> follow(const Hop& arrived, bool multicast, std::uint32_t flit) const;
    [[nodiscard]] Port port_of(Node node, const RouteAnswer& answer) const;
    [[nodiscard]] std::uint32_t header_for(Node destination) const;

    const RoutesPlugin& plugin_;
    const Torus& torus_;
    FabricOptions options_;
    std::array<ClassVcs, class_count> classes_{};
    mutable std::vector<std::optional<Straps>> straps_;  ///< Of the nodes asked so far.
};

}  // namespace ouro::tb
