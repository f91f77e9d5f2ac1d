// No barrier parts the steps, so a message contends with those of its own step and of the steps on either side.
// Two steps together fall into cycles of sources; handing one cycle's messages across leaves both permutations.
// A search by such exchanges, and by swaps of whole steps, lowers the number of pairs of messages that share a link.
// That count is quick but rough, so an estimate of the time chooses among searches, and guides a last one.
#include "workloads/redistribution/planner/contention.hpp"

#include <bitset>
#include <numeric>
#include <random>
#include <tuple>

#include "workloads/redistribution/planner/pace.hpp"
#include "workloads/redistribution/planner/route.hpp"

namespace ouro::redistribution {
namespace {

class Arrangement {
public:
    Arrangement(const Problem& problem, const std::vector<std::vector<Meeting>>& by_source)
        : places_(problem.places()), steps_(by_source.front().size()) {
        Routes routes(problem.machine);
        for (std::size_t k = 0; k < steps_.size(); ++k) {
            for (int source = 0; source < places_; ++source) {
                const auto [target, length] = by_source[source][k];
                steps_[k].length = std::max(steps_[k].length, length);
                auto& message = steps_[k].messages.emplace_back(RoutedMessage{target, length});
                if (length > 0) message.links = routes.between(problem.from.ranks[source], problem.to.ranks[target]);
            }
        }
        std::erase_if(steps_, [](const Step& step) { return step.length == 0; });
        Count longest = 0;
        for (const Step& step : steps_) longest = std::max(longest, step.length);
        for (Step& step : steps_) {
            step.weight = static_cast<int>((__int128_t{step.length} * full_weight + longest - 1) / longest);
            step.users.resize(routes.link_count());
            step.source_of.resize(places_);
        }
        for (std::size_t k = 0; k < steps_.size(); ++k) put(k, everyone_);
        const auto& senders = problem.from.ranks;
        for (int target = 0; target < problem.to.places(); ++target) {
            const auto found = std::ranges::find(senders, problem.to.ranks[target]);
            if (found != senders.end()) receivers_[target] = static_cast<int>(found - senders.begin());
        }
    }

    /// The best of a few searches, since each may freeze in a poor order of the steps. The draws never vary.
    [[nodiscard]] Arrangement improved() const {
        Arrangement best = *this;
        if (steps_.size() < 2) return best;
        double best_score = pace().score();
        const auto keep_if_better = [&](Arrangement other) {
            const double score = other.pace().score();
            if (score < best_score) best = std::move(other);
            best_score = std::min(best_score, score);
        };
        const Count effort = std::min(effort_per_message * places_ * std::ssize(steps_), max_effort);
        for (Count search = 1; search <= std::min(max_searches, max_effort / effort); ++search) {
            Arrangement other = *this;
            other.random_.seed(search);
            other.anneal(effort);
            keep_if_better(std::move(other));
        }
        Arrangement polished = best;
        polished.polish(best_score, std::min(max_searches * effort, max_effort));
        keep_if_better(std::move(polished));
        return best;
    }

    void anneal(Count effort) {
        for (Count left = effort; left > 0;) {
            const auto [one, other, sources] = draw_exchange();
            left -= std::max<Count>(1, std::ssize(sources));
            const Count tolerated = conflicts_ + static_cast<Count>(draw(first_tolerance)) * left / effort;
            exchange(one, other, sources);
            if (conflicts_ > tolerated) exchange(one, other, sources);
        }
    }

    void polish(double score, Count effort) {
        for (Count left = effort; left > 0; left -= places_) {
            const auto [one, other, sources] = draw_exchange();
            if (sources.empty()) continue;
            exchange(one, other, sources);
            const Pace tried = pace();
            const double share_left = static_cast<double>(left) / static_cast<double>(effort);
            left -= tried.effort;
            if (tried.score() <=
                score * (1 + static_cast<double>(draw(first_tolerance_per_mille)) / 1000 * share_left)) {
                score = tried.score();
            } else {
                exchange(one, other, sources);
            }
        }
    }

    [[nodiscard]] Pace pace() const {
        std::vector<RoutedStep> steps;
        steps.reserve(steps_.size());
        for (const Step& step : steps_) steps.emplace_back(step.messages);
        return estimated_pace(steps, receivers_, static_cast<int>(steps_.front().users.size()));
    }

    [[nodiscard]] std::unique_ptr<Pattern> pattern() const {
        auto table = std::make_unique<TablePattern>(places_);
        for (const Step& step : steps_) {
            for (const int source : everyone_) {
                table->add(source, step.messages[source].target, step.messages[source].length);
            }
        }
        return table;
    }

private:
    static constexpr int full_weight = 12;
    static constexpr int first_tolerance = 6 * full_weight;
    static constexpr int first_tolerance_per_mille = 30;
    static constexpr int whole_swap_odds = 40;
    static constexpr Count max_searches = 6;
    // Counted in messages moved.
    static constexpr Count effort_per_message = 1000;
    static constexpr Count max_effort = 3'000'000;

    using Sources = std::bitset<max_places_arranged>;

    struct Step {
        Count length = 0;
        int weight = 0;                       ///< The length, out of `full_weight` for the longest step.
        std::vector<RoutedMessage> messages;  ///< By source.
        std::vector<int> source_of;
        std::vector<Sources> users;  ///< By link.
    };

    std::size_t draw(std::size_t bound) { return random_() % bound; }

    std::tuple<std::size_t, std::size_t, std::vector<int>> draw_exchange() {
        const std::size_t one = draw(steps_.size());
        const std::size_t other = (one + 1 + draw(steps_.size() - 1)) % steps_.size();
        return {one, other, draw(whole_swap_odds) == 0 ? everyone_ : cycle(one, other)};
    }

    /// The sources of a random cycle, or none if one of its messages would lengthen the other step.
    std::vector<int> cycle(std::size_t one, std::size_t other) {
        const Count room = std::min(steps_[one].length, steps_[other].length);
        std::vector<int> sources{static_cast<int>(draw(places_))};
        for (;;) {
            const RoutedMessage& message = steps_[one].messages[sources.back()];
            if (std::max(message.length, steps_[other].messages[sources.back()].length) > room) return {};
            const int next = steps_[other].source_of[message.target];
            if (next == sources.front()) return sources;
            sources.push_back(next);
        }
    }

    /// Its own inverse.
    void exchange(std::size_t one, std::size_t other, const std::vector<int>& sources) {
        take(one, sources);
        take(other, sources);
        for (const int source : sources) std::swap(steps_[one].messages[source], steps_[other].messages[source]);
        if (std::ssize(sources) == places_) {
            std::swap(steps_[one].length, steps_[other].length);
            std::swap(steps_[one].weight, steps_[other].weight);
        }
        put(one, sources);
        put(other, sources);
    }

    void take(std::size_t k, const std::vector<int>& sources) {
        for (const int source : sources) {
            for (const int link : steps_[k].messages[source].links) steps_[k].users[link][source] = false;
            conflicts_ -= conflicts_of(k, source);
        }
    }

    void put(std::size_t k, const std::vector<int>& sources) {
        Step& step = steps_[k];
        for (const int source : sources) {
            conflicts_ += conflicts_of(k, source);
            for (const int link : step.messages[source].links) step.users[link][source] = true;
            step.source_of[step.messages[source].target] = source;
        }
    }

    /// The other sources that its message meets, each weighted by the shorter step, and twice in its own.
    [[nodiscard]] Count conflicts_of(std::size_t k, int source) const {
        Count sum = 0;
        for (std::size_t near = k == 0 ? 0 : k - 1; near <= k + 1 && near < steps_.size(); ++near) {
            Sources met;
            for (const int link : steps_[k].messages[source].links) met |= steps_[near].users[link];
            met[source] = false;
            sum +=
                static_cast<Count>(met.count()) * std::min(steps_[k].weight, steps_[near].weight) * (near == k ? 2 : 1);
        }
        return sum;
    }

    static std::vector<int> numbers_below(int end) {
        std::vector<int> numbers(end);
        std::iota(numbers.begin(), numbers.end(), 0);
        return numbers;
    }

    int places_;
    std::vector<int> everyone_ = numbers_below(places_);
    std::vector<int> receivers_ = std::vector(places_, -1);
    std::vector<Step> steps_;
    Count conflicts_ = 0;
    std::minstd_rand random_;
};

}  // namespace

std::unique_ptr<Pattern> arranged_for_torus(const Problem& problem,
                                            const std::vector<std::vector<Meeting>>& by_source) {
    return Arrangement(problem, by_source).improved().pattern();
}

}  // namespace ouro::redistribution
