#include "bench/episode.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "support/text.hpp"

namespace ouro::tb {

Episode random_episode(Random& random, BenchKind kind, const RouterParameters& router) {
    Episode episode{.cycles = 50 + random.below(400),
                    .drains = random.chance(0.7),
                    .credits = random.chance(0.6) ? router.depth : 1 + random.below(router.depth),
                    .load = one_of(random, {0.02, 0.1, 0.5, 1.0, 1.0}),
                    .multicasts = one_of(random, {0.0, 0.1, 0.5, 0.5, 1.0}),
                    .plan = static_cast<Plan>(random.below(static_cast<int>(plan_names.size()))),
                    .most_destinations = one_of(random, {1, 4, 12, 64}),
                    .longest_body = one_of(random, {1, 1, 2, 5, 12, 3 * router.depth + 8}),
                    .hot_share = one_of(random, {0.0, 0.0, 0.5}),
                    .gaps = one_of(random, {0.0, 0.0, 0.1, 0.6}),
                    .slowness = one_of(random, {0, 0, 1, 3}),
                    .long_stalls = random.chance(0.4),
                    .skips_idle = random.chance(0.5),
                    .probes = random.chance(0.7),
                    .checks_stalls = true};
    if (kind != BenchKind::soak) return episode;

    // Whatever throttles the network is rarer here, since the aim is flits.
    episode.cycles = 20'000;
    episode.drains = true;
    episode.load = 1;
    episode.skips_idle = true;
    episode.probes = episode.checks_stalls = false;
    if (random.chance(0.1)) return episode;
    episode.credits = router.depth;
    episode.multicasts = one_of(random, {0.002, 0.02, 0.1});
    episode.most_destinations = one_of(random, {2, 4, 12});
    episode.longest_body = one_of(random, {4, 8, 16});
    episode.hot_share = 0;
    episode.gaps = one_of(random, {0.0, 0.02});
    episode.slowness = 0;
    episode.long_stalls = false;
    return episode;
}

Torus random_torus(Random& random, BenchKind kind, int dimensions) {
    const int most_nodes = kind == BenchKind::router ? max_nodes : 64;
    const int longest = kind == BenchKind::router ? one_of(random, {4, 9, 20, max_side, max_side})
                                                  : std::array{20, 8, 5}[dimensions - 1];
    const int shortest = kind == BenchKind::soak ? 3 : 1;
    for (;;) {
        std::vector<int> sides(dimensions);
        for (int& side : sides) side = shortest + random.below(longest - shortest + 1);
        if (longest == max_side && random.chance(0.3)) sides[random.below(dimensions)] = max_side;
        const int nodes = std::accumulate(sides.begin(), sides.end(), 1, std::multiplies());
        if (nodes > 1 && nodes <= most_nodes) return Torus(sides);
    }
}

std::string describe(const Episode& episode) {
    return fmt::format("{}, load {}, {}% {} multicasts, bodies of up to {}", counted(episode.credits, "credit"),
                       episode.load, 100 * episode.multicasts, name_of(episode.plan),
                       counted(episode.longest_body, "flit"));
}

}  // namespace ouro::tb
