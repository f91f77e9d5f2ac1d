#pragma once

#include <optional>
#include <vector>

#include "fabric/channel.hpp"
#include "fabric/straps.hpp"
#include "models/plugins.hpp"

namespace ouro::tb {

/// Throw BadInput unless the file is such a library.
const RouterPlugin& load_router(const char* library);
const RoutesPlugin& load_routes(const char* library);

/// Asks the RTL's routing modules which channel a packet takes next. There is none where it ends.
/// Throws RunFailure for a channel that the router cannot switch to.
class RtlRouting {
public:
    RtlRouting(const RoutesPlugin& plugin, const Torus& torus);

    [[nodiscard]] Channel first_hop(Node source, Node destination) const;
    [[nodiscard]] std::optional<Channel> unicast(const Channel& arrived, Node destination) const;
    [[nodiscard]] std::optional<Channel> worm(const Channel& arrived, std::uint32_t routing_flit) const;

private:
    [[nodiscard]] std::optional<Channel> ask(Node node, const std::optional<Channel>& arrived,
                                             std::uint32_t flit) const;
    [[nodiscard]] std::uint32_t header_for(Node destination) const;

    const RoutesPlugin& plugin_;
    const Torus& torus_;
    mutable std::vector<std::optional<Straps>> straps_;  ///< Of the nodes asked so far.
};

}  // namespace ouro::tb
