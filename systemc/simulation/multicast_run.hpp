#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "nic/network_options.hpp"
#include "simulation/multicast_result.hpp"

namespace ouro {

class TorusNetwork;

/// Every copy is in memory at once, so the limit is on all of them together.
inline constexpr std::size_t max_multicast_bytes = std::size_t{64} << 20U;

struct MulticastOptions {
    NetworkOptions network;
    Node source{};
    /// At least one. Repeats are dropped; the source may be among them.
    std::vector<Node> destinations;
    std::size_t bytes = 64;
};

/// Sends one message on an idle network. `attach` may add observers first. Throws BadInput or RunFailure.
MulticastResult run_multicast(const MulticastOptions& options, const std::function<void(TorusNetwork&)>& attach);

}  // namespace ouro
