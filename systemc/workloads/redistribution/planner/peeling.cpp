#include "workloads/redistribution/planner/peeling.hpp"

#include <numeric>
#include <utility>

namespace ouro::redistribution {
namespace {

/// Takes bottleneck matchings off the traffic.
///
/// A place's *slack* is what it lacks of the bound, and so how long it may idle. Padding the traffic to equal line sums
/// would fix at the start where it idles; here any pair may last as long as its elements and the slack of both allow.
/// The padded matrix shows that a perfect matching always exists. Steps only get shorter, so each starts from the last.
class Peeler {
public:
    explicit Peeler(Traffic traffic) : left_(std::move(traffic)) {
        for (int source = 0; source < places_; ++source) {
            for (int target = 0; target < places_; ++target) {
                if (left_[source][target] == 0) continue;
                source_slack_[source] -= left_[source][target];
                target_slack_[target] -= left_[source][target];
                waiting_targets_[source].push_back(target);
            }
        }
    }

    std::unique_ptr<Pattern> peel() {
        auto table = std::make_unique<TablePattern>(places_);
        std::vector<int> unmatched(places_);
        std::iota(unmatched.begin(), unmatched.end(), 0);
        free_targets_ = unmatched;
        for (Count to_go = bound_; to_go > 0; to_go -= length_) {
            for (const int source : unmatched) match(source);
            unmatched.clear();
            for (int source = 0; source < places_; ++source) {
                const int target = target_of_[source];
                table->add(source, target, carry(source, target));
                if (endurance(source, target) >= length_) continue;
                target_of_[source] = source_of_[target] = nobody;
                unmatched.push_back(source);
                free_targets_.push_back(target);
            }
        }
        return table;
    }

private:
    /// The longest step in which the two can meet.
    [[nodiscard]] Count endurance(int source, int target) const {
        return left_[source][target] + std::min(source_slack_[source], target_slack_[target]);
    }

    Count carry(int source, int target) {
        const Count carried = std::min(left_[source][target], length_);
        left_[source][target] -= carried;
        source_slack_[source] -= length_ - carried;
        target_slack_[target] -= length_ - carried;
        if (carried > 0 && left_[source][target] == 0) {
            auto& waiting = waiting_targets_[source];
            waiting.erase(std::lower_bound(waiting.begin(), waiting.end(), target));
        }
        return carried;
    }

    /// Adds a source to the matching by the widest augmenting path, and shortens the step if it must.
    void match(int source) {
        int target = find_free_target(source);
        *std::find(free_targets_.begin(), free_targets_.end(), target) = free_targets_.back();
        free_targets_.pop_back();
        while (target != nobody) {
            source_of_[target] = reached_from_[target];
            std::swap(target, target_of_[reached_from_[target]]);
        }
    }

    int find_free_target(int root) {
        std::fill(widest_.begin(), widest_.end(), 0);
        queue_.assign(1, root);
        Count most_slack = 0;
        for (std::size_t next = 0, glanced = 0;;) {
            while (next < queue_.size()) {
                while (glanced < queue_.size()) {
                    if (const int target = glance(queue_[glanced++]); target != nobody) return target;
                }
                const int source = queue_[next++];
                for (const int target : waiting_targets_[source]) {
                    if (offer(source, target)) return target;
                }
                // With no more slack than an earlier source, it can idle with no target that is still out of reach.
                if (source_slack_[source] <= most_slack) continue;
                most_slack = source_slack_[source];
                for (int target = 0; target < places_; ++target) {
                    if (offer(source, target)) return target;
                }
            }
            const Count too_long = std::exchange(length_, 0);
            for (const Count width : widest_) length_ = std::max(length_, width < too_long ? width : 0);
            for (int target = 0; target < places_; ++target) {
                if (widest_[target] == length_ && reach(target)) return target;
            }
        }
    }

    /// A free target for the source, if one is quick to find. Dense traffic seldom needs more.
    int glance(int source) {
        if (free_targets_.size() >= waiting_targets_[source].size()) return nobody;
        for (const int target : free_targets_) {
            if (left_[source][target] > 0 && offer(source, target)) return target;
        }
        return nobody;
    }

    /// True if that reaches a free target.
    bool offer(int source, int target) {
        if (widest_[target] >= length_) return false;
        const Count width = endurance(source, target);
        if (width <= widest_[target]) return false;
        widest_[target] = width;
        reached_from_[target] = source;
        return width >= length_ && reach(target);
    }

    bool reach(int target) {
        if (source_of_[target] == nobody) return true;
        queue_.push_back(source_of_[target]);
        return false;
    }

    Traffic left_;
    int places_ = static_cast<int>(left_.size());
    Count bound_ = lower_bound(left_);
    Count length_ = bound_;  ///< Of the step being matched.
    std::vector<Count> source_slack_ = std::vector<Count>(places_, bound_);
    std::vector<Count> target_slack_ = source_slack_;
    std::vector<std::vector<int>> waiting_targets_{left_.size()};  ///< By source, in rising order.
    std::vector<int> target_of_ = std::vector<int>(places_, nobody);
    std::vector<int> source_of_ = target_of_;
    std::vector<int> free_targets_;

    // One search for an augmenting path.
    std::vector<int> queue_;
    std::vector<Count> widest_ = std::vector<Count>(places_);
    std::vector<int> reached_from_ = std::vector<int>(places_);
};

}  // namespace

std::unique_ptr<Pattern> peeled_pattern(Traffic traffic) {
    return Peeler(std::move(traffic)).peel();
}

}  // namespace ouro::redistribution
