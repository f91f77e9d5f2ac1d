// Up to two worms in each network, split to make the longest as short as possible.
#include <algorithm>
#include <iterator>
#include <limits>
#include <optional>

#include "topology/policies.hpp"
#include "topology/two_worm_search.hpp"
#include "topology/worm_path.hpp"

namespace ouro::policy {
namespace {

/// The exact search grows with the cube of the destinations.
constexpr std::size_t most_exact_destinations = 64;
/// What the search of a larger set keeps from one destination to the next.
constexpr std::size_t splits_kept = 64;

Cost cost_of(const Torus& torus, Node source, const std::vector<Worm>& worms) {
    Cost cost;
    for (const Worm& worm : worms) {
        const int hops = worm_hops(torus, source, worm);
        cost = cost + Cost{hops, hops};
    }
    return cost;
}

}  // namespace

std::vector<Worm> balanced(const Torus& torus, Node source, std::span<const Node> destinations) {
    // `multipath` is the plan to beat. Its longest worm bounds the search.
    auto worms = multipath(torus, source, destinations);
    Cost least = cost_of(torus, source, worms);

    const std::size_t count = destinations.size();
    const TwoWormSearch::Limits limits{
        .hops = least.longest,
        .splits = count <= most_exact_destinations ? std::numeric_limits<std::size_t>::max() : splits_kept};
    const auto ordered = along(torus, source, destinations, Network::high);
    const TwoWormSearch high(torus, source, Network::high, ordered, limits);
    const TwoWormSearch low(torus, source, Network::low, {ordered.rbegin(), ordered.rend()}, limits);

    std::optional<std::size_t> best_going_up;
    for (std::size_t going_up = 0; going_up <= count; ++going_up) {
        const auto up = high.cost(going_up);
        const auto down = low.cost(count - going_up);
        if (up && down && *up + *down < least) {
            least = *up + *down;
            best_going_up = going_up;
        }
    }
    if (best_going_up) {
        worms = high.worms(*best_going_up);
        std::ranges::move(low.worms(count - *best_going_up), std::back_inserter(worms));
    }
    return worms;
}

}  // namespace ouro::policy
