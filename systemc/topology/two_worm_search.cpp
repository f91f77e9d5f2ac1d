#include "topology/two_worm_search.hpp"

#include <utility>

#include "topology/worm_path.hpp"

namespace ouro::policy {

TwoWormSearch::TwoWormSearch(const Torus& torus, Node source, Network network, std::vector<Node> ordered, Limits limits)
    : torus_(torus),
      source_(source),
      network_(network),
      ordered_(std::move(ordered)),
      limits_(limits),
      handovers_(limits.hops + 1),
      best_{{0, 0, no_turn}} {
    if (!ordered_.empty()) start_first_worms();
    for (int next = 1; !splits_.empty(); ++next) {
        best_.push_back(std::ranges::min(splits_, {}, &Split::cost));
        if (next == std::ssize(ordered_)) break;
        offer_handovers(next);
        run_on(next);
        accept_handovers(next);
        if (splits_.size() > limits_.splits) drop_least_promising();
    }
}

std::optional<Cost> TwoWormSearch::cost(std::size_t count) const {
    if (count >= best_.size()) return std::nullopt;
    return best_[count].cost();
}

std::vector<Worm> TwoWormSearch::worms(std::size_t count) const {
    std::vector<Worm> worms(2, Worm{network_});
    int unassigned = static_cast<int>(count);
    for (int turn = best_[count].turn; turn != no_turn; turn = turns_[turn].previous) {
        std::swap(worms.front(), worms.back());
        worms.front().first_hop = turns_[turn].first_hop;
        while (unassigned > turns_[turn].start) worms.front().destinations.push_back(ordered_[--unassigned]);
    }
    std::erase_if(worms, [](const Worm& worm) { return worm.destinations.empty(); });
    for (Worm& worm : worms) std::ranges::reverse(worm.destinations);
    return worms;
}

/// None if the link itself passes the target.
std::optional<int> TwoWormSearch::hops_from_source(const WormLink& link, Node target) const {
    if (link.stride > torus_.offset(source_, target, network_)) return std::nullopt;
    return 1 + leg_hops(torus_, link.to, target, network_);
}

void TwoWormSearch::start_first_worms() {
    for (const WormLink& link : torus_.worm_links(source_, network_)) {
        if (const auto hops = hops_from_source(link, ordered_.front())) {
            splits_.push_back({*hops, 0, static_cast<int>(turns_.size())});
            turns_.push_back({0, no_turn, link.port});
        }
    }
}

/// Lets the resting worm of each split take the next destination.
void TwoWormSearch::offer_handovers(int next) {
    int start = 0;
    int catch_up = 0;
    for (const Split& split : splits_) {
        const Turn& turn = turns_[split.turn];
        if (turn.previous == no_turn) {
            for (const WormLink& link : torus_.worm_links(source_, network_)) {
                const auto hops = link.port == turn.first_hop ? std::nullopt : hops_from_source(link, ordered_[next]);
                if (hops) offer(*hops, {split.running_hops, split.turn, link.port});
            }
            continue;
        }
        if (std::exchange(start, turn.start) != turn.start) {
            catch_up = leg_hops(torus_, ordered_[turn.start - 1], ordered_[next], network_);
        }
        offer(split.resting_hops + catch_up, {split.running_hops, split.turn});
    }
}

void TwoWormSearch::offer(int running_hops, const Handover& handover) {
    if (running_hops > limits_.hops) return;
    auto& best = handovers_[running_hops];
    if (!best || handover.resting_hops < best->resting_hops) best = handover;
}

/// Lets the running worm of each split take the next destination.
void TwoWormSearch::run_on(int next) {
    const int hops = leg_hops(torus_, ordered_[next - 1], ordered_[next], network_);
    for (Split& split : splits_) split.running_hops += hops;
    std::erase_if(splits_, [&](const Split& split) { return split.running_hops > limits_.hops; });
}

void TwoWormSearch::accept_handovers(int next) {
    int least_resting_hops = limits_.hops + 1;
    for (int running_hops = 0; running_hops <= limits_.hops; ++running_hops) {
        auto& handover = handovers_[running_hops];
        if (!handover) continue;
        if (handover->resting_hops < least_resting_hops) {
            least_resting_hops = handover->resting_hops;
            splits_.push_back({running_hops, handover->resting_hops, static_cast<int>(turns_.size())});
            turns_.push_back({next, handover->previous_turn, handover->first_hop});
        }
        handover.reset();
    }
}

void TwoWormSearch::drop_least_promising() {
    // Wasted hops are lost for good, while uneven worms can still even out. The turn only breaks ties.
    constexpr int weight_of_total = 25;
    const auto rank = [](const Split& split) {
        return std::pair(weight_of_total * split.cost().total + split.cost().longest, split.turn);
    };
    auto ranked = splits_;
    const auto first_dropped = ranked.begin() + static_cast<std::ptrdiff_t>(limits_.splits);
    std::ranges::nth_element(ranked, first_dropped, {}, rank);
    std::erase_if(splits_, [&](const Split& split) { return rank(split) >= rank(*first_dropped); });
}

}  // namespace ouro::policy
