// Recursive doubling with unicasts.
#include <algorithm>
#include <utility>

#include "topology/policies.hpp"

namespace ouro::policy {

std::vector<Unicast> u_torus(const Torus& torus, Node source, std::span<const Node> destinations) {
    // Routing order is by x, then y, then z, and comes round again to the nodes before the source.
    std::vector<Node> chain(destinations.begin(), destinations.end());
    std::ranges::sort(chain, {}, [&](Node node) {
        return std::pair(torus.coordinates(node) < torus.coordinates(source), torus.coordinates(node));
    });

    std::vector<Unicast> unicasts;
    while (!chain.empty()) {
        // The source counts as one of the lower half, which is the larger since it can go on at once.
        const auto upper_half = chain.begin() + std::ssize(chain) / 2;
        unicasts.push_back({*upper_half, Relay{std::nullopt, {upper_half + 1, chain.end()}}});
        chain.erase(upper_half, chain.end());
    }
    return unicasts;
}

const PlanRegistration u_torus_registration(
    "u-torus",
    [](const Torus& torus, Node source, std::span<const Node> destinations) {
        return Phase{.unicasts = u_torus(torus, source, destinations)};
    },
    Plan::u_torus);

}  // namespace ouro::policy
