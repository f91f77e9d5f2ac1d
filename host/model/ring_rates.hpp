#pragma once

#include <array>
#include <numeric>
#include <vector>

#include "fabric/channel.hpp"
#include "model/model_options.hpp"

namespace ouro {

using ByClass = std::array<double, class_count>;
using ByWay = std::array<ByClass, max_ports>;  ///< By port and class.

inline double sum(const ByClass& rates) {
    return std::accumulate(rates.begin(), rates.end(), 0.0);
}

/// One link of a ring. Its rates count messages while each node sends one.
struct RingLink {
    Port port{};
    int next = 0;         ///< The link straight on.
    double per_node = 0;  ///< The links that it stands for, over the torus's nodes.
    ByClass rate{};
    ByClass injected{};
    /// Those that were not injected, by the port of their link before, and by their class on this one.
    ByWay came{};
    ByClass delivered{};  ///< At the link's far end.
    /// Those that are not delivered, by their class on this link, and by their way on.
    std::array<ByWay, class_count> onward{};
};

/// Parallel rings carry the same load, so one ring stands for all that leave by the same port. Its links are listed
/// by port, and then against the traffic, from the one that wraps.
///
/// Follows the routes that the RTL chooses. Throws BadInput if the traffic does not fit the torus.
std::vector<RingLink> ring_rates(const ModelOptions& options);

}  // namespace ouro
