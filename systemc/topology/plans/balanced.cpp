// Up to two worms in each network, split to make the longest as short as it can be while they share no link.
#include <algorithm>
#include <iterator>
#include <limits>
#include <utility>

#include "topology/policies.hpp"
#include "topology/two_worm_search.hpp"
#include "topology/worm_path.hpp"

namespace ouro::policy {
namespace {

/// The exact search grows with the cube of the destinations.
constexpr std::size_t most_exact_destinations = 64;
/// What the search of a larger set keeps from one destination to the next.
constexpr std::size_t splits_kept = 64;
constexpr std::size_t cuts_tried = 32;

Cost cost_of(const Torus& torus, Node source, const std::vector<Worm>& worms) {
    Cost cost;
    for (const Worm& worm : worms) {
        const int hops = worm_hops(torus, source, worm);
        cost = cost + Cost{hops, hops};
    }
    return cost;
}

std::vector<Worm> balanced(const Torus& torus, Node source, std::span<const Node> destinations) {
    // `multipath` is the plan to beat. Its longest worm bounds the search.
    auto worms = multipath(torus, source, destinations);
    const Cost least = cost_of(torus, source, worms);

    const std::size_t count = destinations.size();
    const TwoWormSearch::Limits limits{
        .hops = least.longest,
        .splits = count <= most_exact_destinations ? std::numeric_limits<std::size_t>::max() : splits_kept};
    const auto search = [&](Network network) {
        auto ordered = along(torus, source, destinations, network);
        ordered.resize(within_reach(torus, source, ordered, network));
        return TwoWormSearch(torus, source, network, std::move(ordered), limits);
    };
    const TwoWormSearch high = search(Network::high);
    const TwoWormSearch low = search(Network::low);

    std::vector<std::pair<Cost, std::size_t>> cuts;
    for (std::size_t going_up = 0; going_up <= count; ++going_up) {
        const auto up = high.cost(going_up);
        const auto down = low.cost(count - going_up);
        if (up && down && *up + *down < least) cuts.emplace_back(*up + *down, going_up);
    }
    std::ranges::sort(cuts);
    // Two worms that share a link take twice as long over a long message. A plan cannot depend on the length, since
    // messages keep their order only along the same paths.
    for (const auto& [cost, going_up] : std::span(cuts).first(std::min(cuts.size(), cuts_tried))) {
        auto split = high.worms(going_up);
        std::ranges::move(low.worms(count - going_up), std::back_inserter(split));
        if (share_no_link(torus, source, split)) return split;
    }
    return worms;
}

const PlanRegistration balanced_registration("balanced", of_worms<balanced>, Plan::balanced);

}  // namespace
}  // namespace ouro::policy
