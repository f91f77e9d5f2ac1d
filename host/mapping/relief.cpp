#include "mapping/relief.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <queue>
#include <utility>

#include "mapping/hop_table.hpp"
#include "mapping/occupancy.hpp"

namespace ouro::mapping {
namespace {

std::vector<int> busiest_first(const Problem& problem) {
    std::vector<int> ranks(problem.ranks());
    std::iota(ranks.begin(), ranks.end(), 0);
    std::ranges::stable_sort(ranks, std::greater(), [&](int rank) { return problem.work[rank]; });
    return ranks;
}

template <typename Suits, typename Cost>
std::optional<Node> cheapest_node(const Torus& torus, const Suits& suits, const Cost& cost) {
    std::optional<Node> best;
    for (const Node node : torus.nodes()) {
        if (suits(node) && (!best || cost(node) < cost(*best))) best = node;
    }
    return best;
}

/// Makes the move or swap off the fullest node that leaves the two nodes' higher load lowest. False if none helps.
bool lower_the_peak(const Problem& problem, Occupancy& occupancy) {
    struct Trade {
        int rank;
        Node to;
        std::optional<int> in_return;
    };
    const Node fullest =
        std::ranges::max(problem.torus.nodes(), {}, [&](Node node) { return occupancy.load_with(node, 0); });
    double peak = occupancy.load_with(fullest, 0);
    std::optional<Trade> best;
    const auto consider = [&](const Trade& trade) {
        const double work = problem.work[trade.rank] - (trade.in_return ? problem.work[*trade.in_return] : 0);
        const double load = std::max(occupancy.load_with(fullest, -work), occupancy.load_with(trade.to, work));
        if (load >= peak) return;
        peak = load;
        best = trade;
    };
    for (const int rank : occupancy.ranks_on(fullest)) {
        for (const Node node : problem.torus.nodes()) {
            if (occupancy.free_slots(node) > 0) consider({rank, node, std::nullopt});
            for (const int other : occupancy.ranks_on(node)) consider({rank, node, other});
        }
    }
    if (!best) return false;
    occupancy.move(best->rank, best->to);
    if (best->in_return) occupancy.move(*best->in_return, fullest);
    return true;
}

bool admits_in_place_of_lighter(const Problem& problem, const Occupancy& occupancy, Node node, int rank) {
    int more_ranks = 1;
    double more_work = problem.work[rank];
    for (const int resident : occupancy.ranks_on(node)) {
        if (problem.work[resident] >= problem.work[rank]) continue;
        --more_ranks;
        more_work -= problem.work[resident];
    }
    return occupancy.has_room(node, more_ranks, more_work);
}

}  // namespace

Mapping level_loads(const Problem& problem) {
    Occupancy occupancy(problem, no_load_limit);
    for (const int rank : busiest_first(problem)) {
        const auto has_slot = [&](Node node) { return occupancy.free_slots(node) > 0; };
        const auto load = [&](Node node) { return occupancy.load_with(node, problem.work[rank]); };
        occupancy.place(rank, cheapest_node(problem.torus, has_slot, load).value());
    }
    int trades_left = 2 * problem.torus.node_count();
    while (trades_left > 0 && lower_the_peak(problem, occupancy)) --trades_left;
    return occupancy.mapping();
}

std::optional<Mapping> relieve(const Problem& problem, const Mapping& wish, double load_limit) {
    const HopTable table(problem.torus);
    Occupancy occupancy(problem, load_limit);
    // The busiest comes first and pushes out only lighter ranks, so none comes twice.
    std::priority_queue<std::pair<double, int>> homeless;
    for (const int rank : busiest_first(problem)) {
        if (occupancy.admits(wish[rank], rank)) {
            occupancy.place(rank, wish[rank]);
        } else {
            homeless.emplace(problem.work[rank], rank);
        }
    }
    while (!homeless.empty()) {
        const int rank = homeless.top().second;
        homeless.pop();
        const auto detour = [&](Node node) { return table.hops(wish[rank], node); };
        const auto is_free = [&](Node node) { return occupancy.admits(node, rank); };
        const auto can_be_freed = [&](Node node) { return admits_in_place_of_lighter(problem, occupancy, node, rank); };
        auto home = cheapest_node(problem.torus, is_free, detour);
        if (!home) home = cheapest_node(problem.torus, can_be_freed, detour);
        if (!home) return std::nullopt;
        while (!occupancy.admits(*home, rank) && !occupancy.ranks_on(*home).empty()) {
            const int lightest =
                std::ranges::min(occupancy.ranks_on(*home), {}, [&](int resident) { return problem.work[resident]; });
            occupancy.remove(lightest);
            homeless.emplace(problem.work[lightest], lightest);
        }
        occupancy.place(rank, *home);
    }
    return occupancy.mapping();
}

}  // namespace ouro::mapping
