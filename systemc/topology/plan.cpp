#include "topology/plan.hpp"

#include "topology/policies.hpp"

namespace ouro {
namespace {

/// Both by number.
struct Plans {
    static constexpr std::size_t enumerated = static_cast<std::size_t>(Plan::grid) + 1;
    std::vector<std::string_view> names = std::vector<std::string_view>(enumerated);
    std::vector<policy::MakePhase> makers = std::vector<policy::MakePhase>(enumerated);
};

Plans& registered_plans() {
    static Plans plans;
    return plans;
}

}  // namespace

policy::PlanRegistration::PlanRegistration(std::string_view name, MakePhase make,
                                           std::optional<Plan> enumerator) noexcept {
    auto& [names, makers] = registered_plans();
    (enumerator ? names[static_cast<int>(*enumerator)] : names.emplace_back()) = name;
    (enumerator ? makers[static_cast<int>(*enumerator)] : makers.emplace_back()) = make;
}

std::span<const std::string_view> plan_names() {
    return registered_plans().names;
}

Phase plan_multicast(const Torus& torus, Plan plan, Node source, std::span<const Node> destinations) {
    return registered_plans().makers[static_cast<int>(plan)](torus, source, destinations);
}

Phase plan_relay(const Torus& torus, Node receiver, const Relay& relay) {
    if (relay.grid) return {.worms = policy::grid_relay(torus, receiver, relay.nodes, *relay.grid)};
    if (relay.slice_axis) return {.worms = policy::md_torus(torus, receiver, relay.nodes, *relay.slice_axis)};
    return {.unicasts = policy::u_torus(torus, receiver, relay.nodes)};
}

}  // namespace ouro
