#include "topology/plan.hpp"

#include "topology/policies.hpp"

namespace ouro {

Phase plan_multicast(const Torus& torus, Plan plan, Node source, std::span<const Node> destinations) {
    Phase phase;
    switch (plan) {
        case Plan::dual:
            phase.worms = policy::dual(torus, source, destinations);
            break;
        case Plan::uniform:
            phase.worms = policy::uniform(torus, source, destinations);
            break;
        case Plan::fixed:
            phase.worms = policy::fixed(torus, source, destinations);
            break;
        case Plan::multipath:
            phase.worms = policy::multipath(torus, source, destinations);
            break;
        case Plan::balanced:
            phase.worms = policy::balanced(torus, source, destinations);
            break;
        case Plan::unicast:
            for (const Node destination : destinations) phase.unicasts.push_back({destination});
            break;
        case Plan::u_torus:
            phase.unicasts = policy::u_torus(torus, source, destinations);
            break;
        case Plan::md_torus:
            phase.worms = policy::md_torus(torus, source, destinations, torus.dimensions());
            break;
        case Plan::grid:
            phase.worms = policy::grid(torus, source, destinations);
            break;
    }
    return phase;
}

Phase plan_relay(const Torus& torus, Node receiver, const Relay& relay) {
    if (relay.grid) return {.worms = policy::grid_relay(torus, receiver, relay.nodes, *relay.grid)};
    if (relay.slice_axis) return {.worms = policy::md_torus(torus, receiver, relay.nodes, *relay.slice_axis)};
    return {.unicasts = policy::u_torus(torus, receiver, relay.nodes)};
}

}  // namespace ouro
