// One worm to the labels above the source, and one to those below, so that neither wraps.
#include <algorithm>

#include "topology/policies.hpp"

namespace ouro::policy {
namespace {

std::vector<Worm> dual(const Torus& torus, Node source, std::span<const Node> destinations) {
    const auto above = [&](Node node) { return torus.label(node) > torus.label(source); };
    return two_sided(torus, source, destinations, std::ranges::count_if(destinations, above));
}

const PlanRegistration dual_registration("dual", of_worms<dual>, Plan::dual);

}  // namespace
}  // namespace ouro::policy
