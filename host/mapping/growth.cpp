#include "mapping/growth.hpp"

#include <algorithm>
#include <utility>

#include "mapping/hop_table.hpp"
#include "mapping/occupancy.hpp"

namespace ouro::mapping {
namespace {

/// Chooses which rank to place next.
class GrowthFront {
public:
    explicit GrowthFront(const TrafficGraph& traffic) : traffic_(traffic), ranks_(traffic.ranks()) {
        for (int rank = 0; rank < traffic.ranks(); ++rank) {
            ranks_[rank].partners_left = static_cast<int>(traffic.partners(rank).size());
        }
    }

    [[nodiscard]] bool is_placed(int rank) const { return ranks_[rank].placed; }

    [[nodiscard]] int next() const {
        const auto urgency = [](const Rank& rank) { return rank.placed ? -1 : rank.tied_bytes * (1 + rank.certainty); };
        return static_cast<int>(std::ranges::max_element(ranks_, {}, urgency) - ranks_.begin());
    }

    void place(int rank) {
        ranks_[rank].placed = true;
        for (const Partner& partner : traffic_.partners(rank)) {
            ranks_[partner.rank].tied_bytes += static_cast<double>(partner.bytes);
            --ranks_[partner.rank].partners_left;
            if (is_placed(partner.rank)) narrow_choices_beside(partner.rank);
        }
        narrow_choices_beside(rank);
    }

private:
    struct Rank {
        bool placed = false;
        int partners_left = 0;
        double tied_bytes = 0;  ///< With placed ranks.
        double certainty = 0;   ///< The last partner of a placed rank cannot take the node of another.
    };

    void narrow_choices_beside(int placed) {
        const double certainty = 1.0 / std::max(ranks_[placed].partners_left, 1);
        for (const Partner& partner : traffic_.partners(placed)) {
            ranks_[partner.rank].certainty = std::max(ranks_[partner.rank].certainty, certainty);
        }
    }

    const TrafficGraph& traffic_;
    std::vector<Rank> ranks_;
};

}  // namespace

std::optional<Mapping> grow(const Problem& problem, double load_limit, Random& random) {
    const HopTable table(problem.torus);
    Occupancy occupancy(problem, load_limit);
    GrowthFront front(problem.traffic);
    Node latest = problem.torus.nodes()[random.below(problem.torus.node_count())];
    for (int placed = 0; placed < problem.ranks(); ++placed) {
        const int rank = placed == 0 ? random.below(problem.ranks()) : front.next();
        std::vector<std::pair<Node, std::int64_t>> pulls;
        for (const Partner& partner : problem.traffic.partners(rank)) {
            if (front.is_placed(partner.rank)) pulls.emplace_back(occupancy.mapping()[partner.rank], partner.bytes);
        }
        if (pulls.empty()) pulls.emplace_back(latest, 1);

        std::int64_t least = 0;
        int ties = 0;
        for (const Node node : problem.torus.nodes()) {
            if (!occupancy.admits(node, rank)) continue;
            std::int64_t cost = 0;
            for (const auto& [anchor, bytes] : pulls) cost += bytes * table.hops(node, anchor);
            if (ties > 0 && cost > least) continue;
            ties = cost == least ? ties + 1 : 1;
            least = cost;
            if (random.below(ties) == 0) latest = node;
        }
        if (ties == 0) return std::nullopt;
        occupancy.place(rank, latest);
        front.place(rank);
    }
    return occupancy.mapping();
}

}  // namespace ouro::mapping
