#include "mapping/outcome.hpp"

#include "mapping/fastest.hpp"
#include "mapping/hop_table.hpp"
#include "mapping/recorded_traffic.hpp"

namespace ouro::mapping {
namespace {

constexpr double usual_imbalance = 0.05;

Score score_of(const Problem& problem, const Mapping& nodes) {
    return {HopTable(problem.torus).hop_bytes(problem.traffic, nodes), problem.peak_load(nodes),
            problem.load_indices(nodes)};
}

}  // namespace

Outcome map_traffic(const RankTraffic& traffic, const Problem& problem, MapperOptions options) {
    const auto& run = traffic.run;
    if (run && run->torus == problem.torus && problem.fits(run->nodes)) options.current = run->nodes;
    if (!run && !options.imbalance && problem.has_unequal_nodes()) options.imbalance = usual_imbalance;

    const MapperResult found = run && !options.imbalance
                                   ? map_for_time(problem, profile_of(traffic, *run, problem), options)
                                   : map_ranks(problem, options);
    const Mapping given = options.current.value_or(problem.rank_order());
    return {found, score_of(problem, given), score_of(problem, found.mapping), options.current.has_value(),
            found.mapping == given};
}

}  // namespace ouro::mapping
