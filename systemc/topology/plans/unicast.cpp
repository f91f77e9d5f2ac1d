// A packet for each destination.
#include "topology/policies.hpp"

namespace ouro::policy {
namespace {

Phase unicast(const Torus& /*torus*/, Node /*source*/, std::span<const Node> destinations) {
    Phase phase;
    for (const Node destination : destinations) phase.unicasts.push_back({destination});
    return phase;
}

const PlanRegistration unicast_registration("unicast", unicast, Plan::unicast);

}  // namespace
}  // namespace ouro::policy
