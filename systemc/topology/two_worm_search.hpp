#pragma once

#include <algorithm>
#include <compare>
#include <cstddef>
#include <optional>
#include <vector>

#include "topology/plan.hpp"
#include "topology/torus.hpp"

namespace ouro::policy {

/// The less the better: hops of the longest worm, then of all worms.
struct Cost {
    int longest = 0;
    int total = 0;

    auto operator<=>(const Cost&) const = default;
    /// Of both sets of worms together.
    Cost operator+(const Cost& other) const { return {std::max(longest, other.longest), total + other.total}; }
};

/// For each count of the first destinations along one network, the best way to share them between two links.
///
/// The two worms take turns: one runs through consecutive destinations while the other rests at its last. The search
/// adds one destination at a time. Splits whose latest turn starts at the same destination have their worms at the
/// same two nodes, so of those it keeps only the ones that no other beats in both worms' hops.
class TwoWormSearch {
public:
    struct Limits {
        /// Splits with a longer worm are given up.
        int hops;
        /// Past this many splits the least promising are dropped, and the search is no longer exact.
        std::size_t splits;
    };

    /// `ordered` is in the order of the network.
    TwoWormSearch(const Torus& torus, Node source, Network network, std::vector<Node> ordered, Limits limits);

    /// None if no split of so many destinations stayed within the limits.
    [[nodiscard]] std::optional<Cost> cost(std::size_t count) const;
    /// For a count that has a cost.
    [[nodiscard]] std::vector<Worm> worms(std::size_t count) const;

private:
    static constexpr int no_turn = -1;

    struct Turn {
        /// Index of its first destination.
        int start;
        /// The other worm's turn before it.
        int previous;
        /// Of the worm that runs; it counts only in a worm's first turn.
        Port first_hop;
    };

    struct Split {
        int running_hops;
        int resting_hops;
        int turn;

        [[nodiscard]] Cost cost() const { return {std::max(running_hops, resting_hops), running_hops + resting_hops}; }
    };

    /// A split whose turn is not yet in `turns_`, since most are beaten at once.
    struct Handover {
        int resting_hops;
        int previous_turn;
        Port first_hop;
    };

    [[nodiscard]] std::optional<int> hops_from_source(const WormLink& link, Node target) const;
    void start_first_worms();
    void offer_handovers(int next);
    void offer(int running_hops, const Handover& handover);
    void run_on(int next);
    void accept_handovers(int next);
    void drop_least_promising();

    const Torus& torus_;
    Node source_;
    Network network_;
    std::vector<Node> ordered_;
    Limits limits_;

    std::vector<Turn> turns_;
    /// Of the destinations so far, by rising start of their latest turn.
    std::vector<Split> splits_;
    /// The best offer for each number of running hops.
    std::vector<std::optional<Handover>> handovers_;
    /// By count of destinations.
    std::vector<Split> best_;
};

}  // namespace ouro::policy
