#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "fabric/fabric_options.hpp"
#include "support/cycle.hpp"
#include "topology/plan.hpp"
#include "topology/torus.hpp"

namespace ouro {

/// One packet of a multicast, as seen on the RTL's links.
struct SeenPacket {
    Node source;
    std::optional<Network> network;  ///< None for a unicast.
    std::vector<Node> destinations;
    std::vector<Node> path;  ///< The nodes that it entered.
    std::uint64_t flit_hops = 0;
};

/// What the packets of one network add up to.
struct NetworkUse {
    std::uint64_t packets = 0;
    std::uint64_t destinations = 0;
    std::uint64_t hops = 0;
    std::uint64_t flit_hops = 0;
};

/// What became of one message that was created in cycle 0.
struct MulticastResult {
    Node source;
    std::map<Node, Cycle> arrivals;
    /// In the order sent, those of relays included.
    std::vector<SeenPacket> packets;
    FabricTotals totals;

    /// The last arrival.
    [[nodiscard]] Cycle latency() const;
    [[nodiscard]] NetworkUse use_of(std::optional<Network> network) const;
};

/// The high network, the low one, and the channels of unicasts.
inline constexpr std::array<std::optional<Network>, 3> packet_networks{Network::high, Network::low, std::nullopt};

/// "high", "low" or "unicast".
std::string_view name_of(std::optional<Network> network);

/// "2 packets, 9 destinations, 21 hops, 399 flit-hops".
std::string summary_of(const NetworkUse& use);

/// "multipath on 8x8: node 27 reaches 4 nodes in 35 cycles".
std::string summary_of(const Torus& torus, Plan plan, const MulticastResult& result);

}  // namespace ouro
