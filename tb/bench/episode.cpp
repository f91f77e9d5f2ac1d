#include "bench/episode.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "support/text.hpp"

namespace ouro::tb {

Episode random_episode(Random& random, BenchKind kind, const RouterParameters& router) {
    // The long ones see every turn of an output and packets that grow old.
    Episode episode{
        .cycles = 50 + random.below(one_of(random, {200, 400, 400, 1200})),
        .drains = random.chance(0.7),
        .fabric = {.vc_depth =
                       random.chance(0.6) ? router.depth : min_vc_depth + random.below(router.depth - min_vc_depth + 1),
                   .vcs = random.chance(0.6) ? router.vcs : few_vcs,
                   .routing = random.chance(0.7) ? Routing::two_order : Routing::dimension_order,
                   .hop_cycles = router.hop_cycles},
        .x_first = random.chance(0.2),
        .load = one_of(random, {0.02, 0.1, 0.5, 1.0, 1.0}),
        .multicasts = one_of(random, {0.0, 0.1, 0.5, 0.5, 1.0}),
        .plan = static_cast<Plan>(random.below(static_cast<int>(plan_names().size()))),
        .most_destinations = one_of(random, {1, 4, 12, 64}),
        .longest_body = one_of(random, {1, 1, 2, 5, 12, 3 * router.depth + 8, 3 * layout::turn_flits}),
        .hot_share = one_of(random, {0.0, 0.0, 0.5}),
        .oldest_arrival = one_of(random, {0, 2, 7, 7}),
        .gaps = one_of(random, {0.0, 0.0, 0.1, 0.6}),
        .slowness = one_of(random, {0, 0, 1, 3}),
        .stall_cycles = one_of(random, {0, 0, 0, 32, 32, 200}),
        .skips_idle = random.chance(0.5),
        .probes = random.chance(0.7),
        .checks_stalls = true};
    if (kind == BenchKind::router && random.chance(0.12)) {
        episode.cycles = layout::tick_cycles * (layout::park_ticks + 2 + random.below(layout::park_ticks));
        episode.load = 1;
        episode.multicasts = 0.5;
        episode.stall_cycles = 400;
        episode.jams = true;
    }
    if (kind != BenchKind::soak) return episode;

    // Whatever throttles the network is rarer here, since the aim is flits.
    episode.cycles = 20'000;
    episode.drains = true;
    episode.load = 1;
    episode.skips_idle = true;
    episode.probes = episode.checks_stalls = false;
    if (random.chance(0.1)) return episode;
    episode.fabric.vc_depth = router.depth;
    episode.multicasts = one_of(random, {0.002, 0.02, 0.1});
    episode.most_destinations = one_of(random, {2, 4, 12});
    episode.longest_body = one_of(random, {4, 8, 16});
    episode.hot_share = 0;
    episode.gaps = one_of(random, {0.0, 0.02});
    episode.slowness = 0;
    episode.stall_cycles = 0;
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
        if (nodes > 1 && nodes <= most_nodes) return Torus(sides, random.chance(0.3) ? Edges::mesh : Edges::torus);
    }
}

std::uint64_t Stalls::next(const Episode& episode, Random& random) {
    if (episode.stall_cycles == 0 || --cycles_left_ > 0) return stopped_;
    const std::uint64_t some = random.bits();
    const std::uint64_t others = random.bits();
    const bool clears = episode.jams && stopped_ != 0;
    stopped_ = clears ? 0 : episode.jams ? some | others : some & others & ~stopped_;
    cycles_left_ = 1 + random.below(clears ? layout::tick_cycles : 2 * episode.stall_cycles);
    return stopped_;
}

std::string describe(const Episode& episode) {
    const FabricOptions& fabric = episode.fabric;
    return fmt::format("{} VCs of {} flits, {}, load {}, {}% {} multicasts, bodies of up to {}", fabric.vcs,
                       fabric.vc_depth, routing_names[static_cast<int>(fabric.routing)], episode.load,
                       100 * episode.multicasts, name_of(episode.plan), counted(episode.longest_body, "flit"));
}

}  // namespace ouro::tb
