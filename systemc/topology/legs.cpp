#include "topology/legs.hpp"

#include "topology/worm_path.hpp"

namespace ouro {
namespace {

void add_legs(const Torus& torus, Node sender, const Phase& packets, int phase, int hops_before,
              std::vector<Leg>& legs) {
    const auto add = [&](const auto& packet, std::span<const Node> receivers, int hops) {
        const std::size_t own = legs.size();
        legs.push_back({sender, packet, phase, hops_before + hops, receivers.back()});
        if (packet.relay.is_empty()) return;
        for (const Node receiver : receivers) {
            const Phase next = plan_relay(torus, receiver, packet.relay);
            legs[own].last_relays = !next.is_empty();
            add_legs(torus, receiver, next, phase + 1, hops_before + hops, legs);
        }
    };
    for (const Worm& worm : packets.worms) add(worm, worm.destinations, worm_hops(torus, sender, worm));
    for (const Unicast& copy : packets.unicasts)
        add(copy, {&copy.destination, 1}, torus.distance(sender, copy.destination));
}

}  // namespace

std::vector<Leg> legs_of(const Torus& torus, Node source, const Phase& first) {
    std::vector<Leg> legs;
    add_legs(torus, source, first, 1, 0, legs);
    return legs;
}

std::optional<int> piece_flits(Plan plan, std::span<const Leg> legs) {
    constexpr int grid_piece_flits = 32;
    const bool is_relayed = std::ranges::any_of(legs, [](const Leg& leg) { return leg.phase > 1; });
    return plan == Plan::grid && is_relayed ? std::optional(grid_piece_flits) : std::nullopt;
}

}  // namespace ouro
