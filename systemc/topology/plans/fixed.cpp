// One worm in each network. They meet at the source's antipode.
#include <algorithm>

#include "topology/policies.hpp"

namespace ouro::policy {

std::vector<Worm> fixed(const Torus& torus, Node source, std::span<const Node> destinations) {
    const auto before_antipode = [&](Node node) {
        return 2 * torus.offset(source, node, Network::high) <= torus.node_count();
    };
    return two_sided(torus, source, destinations, std::ranges::count_if(destinations, before_antipode));
}

const PlanRegistration fixed_registration("fixed", of_worms<fixed>, Plan::fixed);

}  // namespace ouro::policy
