#include "simulation/multicast_result.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/text.hpp"

namespace ouro {

Cycle MulticastResult::latency() const {
    Cycle last = 0;
    for (const auto& [node, cycle] : arrivals) last = std::max(last, cycle);
    return last;
}

NetworkUse MulticastResult::use_of(std::optional<Network> network) const {
    NetworkUse use;
    for (const SeenPacket& packet : packets) {
        if (packet.network != network) continue;
        ++use.packets;
        use.destinations += packet.destinations.size();
        use.hops += packet.path.size();
        use.flit_hops += packet.flit_hops;
    }
    return use;
}

std::string_view name_of(std::optional<Network> network) {
    if (!network) return "unicast";
    return network == Network::high ? "high" : "low";
}

std::string summary_of(const NetworkUse& use) {
    return fmt::format("{}, {}, {}, {}", counted(use.packets, "packet"), counted(use.destinations, "destination"),
                       counted(use.hops, "hop"), counted(use.flit_hops, "flit-hop"));
}

std::string summary_of(const Torus& torus, Plan plan, const MulticastResult& result) {
    return fmt::format("{} on {}: node {} reaches {} in {}", name_of(plan), torus.short_title(), number(result.source),
                       counted(result.arrivals.size(), "node"), counted(result.latency(), "cycle"));
}

}  // namespace ouro
