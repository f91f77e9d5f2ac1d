#include "mapping/mapper.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "mapping/annealing.hpp"
#include "mapping/grid_folding.hpp"
#include "mapping/growth.hpp"
#include "mapping/hop_table.hpp"
#include "mapping/occupancy.hpp"
#include "mapping/relief.hpp"
#include "mapping/scotch_start.hpp"

namespace ouro::mapping {
namespace {

/// One run of annealing.
struct Round {
    std::optional<std::size_t> start;  ///< By its place among the starts; without it, the best mapping so far.
    double heat;
    double share;  ///< Of all steps.
};

/// Mend the best starts, melt the winner twice in case its overall shape is wrong, then polish.
constexpr std::array<Round, 7> rounds{{{0, 0.35, 0.1},
                                       {1, 0.7, 0.1},
                                       {2, 0.7, 0.1},
                                       {std::nullopt, 2, 0.25},
                                       {std::nullopt, 1.2, 0.2},
                                       {std::nullopt, 0.6, 0.15},
                                       {std::nullopt, 0.25, 0.1}}};

class Mapper {
public:
    Mapper(const Problem& problem, const MapperOptions& options)
        : problem_(problem), options_(options), table_(problem.torus), random_(options.seed, 0) {}

    MapperResult run() {
        if (options_.imbalance) limit_loads(*options_.imbalance);
        if (options_.current) add_start("current", *options_.current);
        add_start("rank_order", problem_.rank_order());
        if (!problem_.traffic.pairs().empty()) {
            add_grid_start();
            add_growth_starts();
            add_scotch_starts();
        }
        std::ranges::stable_sort(starts_, {}, &Start::hop_bytes);
        return refined();
    }

private:
    void limit_loads(double imbalance) {
        constexpr double rounding = 1e-9;
        load_limit_ = lowest_peak_load(problem_, options_) * (1 + imbalance + rounding);
        add_start("level", level_loads(problem_));
    }

    /// Keeps the best of each name.
    void add_start(std::string_view name, const Mapping& wish) {
        const auto mapping = relieve(problem_, wish, load_limit_);
        if (!mapping) return;
        const Start start{name, *mapping, table_.hop_bytes(problem_.traffic, *mapping)};
        const auto rival = std::ranges::find(starts_, name, &Start::name);
        if (rival == starts_.end()) {
            starts_.push_back(start);
        } else if (start.hop_bytes < rival->hop_bytes) {
            *rival = start;
        }
    }

    /// Ranks that the roomiest node holds if each has the mean work.
    [[nodiscard]] int ranks_per_node() const {
        double mean_work = 0;
        for (const double work : problem_.work) mean_work += work / problem_.ranks();
        double most = 1;
        for (const auto& node : problem_.capacities) {
            most = std::max(most, std::min<double>(node.slots, load_limit_ * node.speed / mean_work));
        }
        return static_cast<int>(most);
    }

    void add_grid_start() {
        const auto grid = find_grid(problem_.traffic);
        if (!grid) return;
        if (const auto mapping = fold_grid(*grid, problem_.torus, ranks_per_node(), random_))
            add_start("grid", *mapping);
    }

    void add_growth_starts() {
        constexpr double steps_in_all_attempts = 5e8;
        constexpr double most_attempts = 64;
        const double steps = problem_.torus.node_count() *
                             static_cast<double>(4 * problem_.ranks() + std::ssize(problem_.traffic.pairs()));
        const int attempts = static_cast<int>(std::min(steps_in_all_attempts / steps, most_attempts));
        for (int attempt = 0; attempt < attempts; ++attempt) {
            if (const auto mapping = grow(problem_, load_limit_, random_)) add_start("growth", *mapping);
        }
    }

    void add_scotch_starts() {
        // Scotch's time grows with the pairs, and its results vary by half with the seed.
        constexpr std::size_t most_pairs = 200'000;
        constexpr std::size_t pairs_in_all_attempts = 40'000;
        constexpr std::size_t most_attempts = 8;
        const Torus& torus = problem_.torus;
        const TrafficGraph traffic = problem_.traffic.heaviest(most_pairs);
        const Coordinates whole = box_of(torus.node_count(), torus);
        const Coordinates tight = box_of((problem_.ranks() - 1) / ranks_per_node() + 1, torus);
        const auto attempts = std::clamp<std::size_t>(
            pairs_in_all_attempts / (traffic.pairs().size() + traffic.ranks()), 1, most_attempts);
        for (int attempt = 0; attempt < static_cast<int>(attempts); ++attempt) {
            add_start("scotch", scotch_mapping(traffic, torus, whole, attempt));
            if (tight != whole) add_start("scotch", scotch_mapping(traffic, torus, tight, attempt));
        }
    }

    [[nodiscard]] double steps_in_all() const {
        constexpr double per_rank = 1.5e6;
        constexpr double most = 1.5e9;
        return options_.effort * std::min(per_rank * problem_.ranks(), most);
    }

    MapperResult refined() {
        MapperResult best{starts_.front().mapping, starts_.front().hop_bytes, starts_};
        const std::int64_t lower_bound = problem_.most_slots() == 1 ? problem_.traffic.total_bytes() : 0;
        double done = 0;
        const auto spent = [&](std::int64_t steps) {
            done += static_cast<double>(steps);
            if (options_.progress && steps > 0) options_.progress(done / steps_in_all());
        };
        for (const Round& round : rounds) {
            if (best.hop_bytes == lower_bound) break;
            const Mapping& start = round.start ? starts_[*round.start % starts_.size()].mapping : best.mapping;
            const Cooling cooling{round.heat, static_cast<std::int64_t>(round.share * steps_in_all())};
            Mapping mapping = anneal(problem_, start, load_limit_, cooling, random_, spent);
            const std::int64_t hop_bytes = table_.hop_bytes(problem_.traffic, mapping);
            if (hop_bytes >= best.hop_bytes) continue;
            best.mapping = std::move(mapping);
            best.hop_bytes = hop_bytes;
        }
        return best;
    }

    const Problem& problem_;
    const MapperOptions& options_;
    const HopTable table_;
    Random random_;
    double load_limit_ = no_load_limit;
    std::vector<Start> starts_;
};

}  // namespace

double lowest_peak_load(const Problem& problem, const MapperOptions& options) {
    const double lowest = std::min(problem.peak_load(level_loads(problem)), problem.peak_load(problem.rank_order()));
    return options.current ? std::min(lowest, problem.peak_load(*options.current)) : lowest;
}

MapperResult map_ranks(const Problem& problem, const MapperOptions& options) {
    return Mapper(problem, options).run();
}

}  // namespace ouro::mapping
