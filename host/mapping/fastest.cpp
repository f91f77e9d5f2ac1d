#include "mapping/fastest.hpp"

#include <algorithm>
#include <utility>

#include "mapping/hop_table.hpp"
#include "mapping/time_estimate.hpp"

namespace ouro::mapping {
namespace {

/// By how much a mapping that was never run must win: the estimate's errors.
struct Handicap {
    double on_links = 1;
    double on_own_cores = 1;
    double on_shared_cores = 1;
};
constexpr Handicap for_newcomers{.on_links = 1.15, .on_own_cores = 1.01, .on_shared_cores = 1.15};
/// To pass over rank order where it is better does harm too, so it is only kept from winning a near tie.
constexpr Handicap for_rank_order{.on_own_cores = 1.01, .on_shared_cores = 1.03};

/// Keeps the most promising of the mappings that it is shown. The placements that the user already has come first.
class Contest {
public:
    Contest(const Problem& problem, const Profile& profile, const std::optional<Mapping>& current)
        : problem_(problem),
          profile_(profile),
          guesses_(guesses_about(profile, problem.traffic)),
          to_beat_(cycles_of(problem.rank_order(), {})) {
        if (current) {
            std::ranges::transform(to_beat_, cycles_of(*current, {}), to_beat_.begin(), std::ranges::min);
            enter(*current, {});
        }
        enter(problem.rank_order(), current ? for_rank_order : Handicap());
    }

    /// True if it takes the lead.
    bool challenge(const Mapping& mapping) { return enter(mapping, for_newcomers); }

    [[nodiscard]] const Mapping& winner() const { return winner_; }
    /// No mapping with a higher peak load can do better than the known ones.
    [[nodiscard]] double hopeless_load() const { return std::ranges::max(to_beat_); }

private:
    /// Lower is better: first the harm by the worst guess, then the time by all.
    using Score = std::pair<double, double>;

    [[nodiscard]] std::vector<double> cycles_of(const Mapping& mapping, const Handicap& handicap) const {
        const Demand demand = demand_of(profile_, problem_, mapping);
        auto cycles = estimate_cycles(demand, guesses_, handicap.on_links);
        const bool shares_cores = demand.busiest_core > demand.busiest_rank;
        for (double& guess : cycles) guess *= shares_cores ? handicap.on_shared_cores : handicap.on_own_cores;
        return cycles;
    }

    bool enter(const Mapping& mapping, const Handicap& handicap) {
        const auto cycles = cycles_of(mapping, handicap);
        constexpr double harmless = 1.01;
        Score score{harmless, 0};
        for (std::size_t guess = 0; guess < cycles.size(); ++guess) {
            const double ratio = cycles[guess] / to_beat_[guess];
            score = {std::max(score.first, ratio), score.second + ratio};
        }
        if (!winner_.empty() && score >= best_) return false;
        best_ = score;
        winner_ = mapping;
        return true;
    }

    const Problem& problem_;
    const Profile& profile_;
    std::vector<Guess> guesses_;
    std::vector<double> to_beat_;  ///< By guess: the cycles of the better known mapping.
    Score best_;
    Mapping winner_;
};

/// Level, nearly level, and then room for twice as much each time, until a node's slots or the time to beat bind.
std::vector<double> imbalances_to_try(const Problem& problem, double lowest_peak, double hopeless_load) {
    const double slowest = std::ranges::min(problem.capacities, {}, &mpi::NodeCapacity::speed).speed;
    const double highest_peak = problem.most_slots() * std::ranges::max(problem.work) / slowest;
    std::vector<double> imbalances{0.01};
    for (double factor = 1.1; lowest_peak * (1 + imbalances.back()) < std::min(highest_peak, hopeless_load);
         factor *= 2) {
        imbalances.push_back(factor - 1);
    }
    return imbalances;
}

}  // namespace

MapperResult map_for_time(const Problem& problem, const Profile& profile, const MapperOptions& options) {
    Contest contest(problem, profile, options.current);
    const auto imbalances = imbalances_to_try(problem, lowest_peak_load(problem, options), contest.hopeless_load());

    MapperResult result;
    const auto searches = static_cast<double>(imbalances.size());
    double searches_done = 0;
    MapperOptions search = options;
    search.effort /= searches;
    search.progress = [&](double done) {
        if (options.progress) options.progress((searches_done + done) / searches);
    };
    for (const double imbalance : imbalances) {
        search.imbalance = imbalance;
        MapperResult found = map_ranks(problem, search);
        bool leads = contest.challenge(found.mapping);
        for (const Start& start : found.starts) leads |= contest.challenge(start.mapping);
        if (leads || result.starts.empty()) result.starts = std::move(found.starts);
        ++searches_done;
    }
    result.mapping = contest.winner();
    result.hop_bytes = HopTable(problem.torus).hop_bytes(problem.traffic, result.mapping);
    return result;
}

}  // namespace ouro::mapping
