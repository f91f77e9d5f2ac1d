// One worm in each network, each to half of the destinations.
#include "topology/policies.hpp"

namespace ouro::policy {
namespace {

std::vector<Worm> uniform(const Torus& torus, Node source, std::span<const Node> destinations) {
    return two_sided(torus, source, destinations, (std::ssize(destinations) + 1) / 2);
}

const PlanRegistration uniform_registration("uniform", of_worms<uniform>, Plan::uniform);

}  // namespace
}  // namespace ouro::policy
