#pragma once

#include <string>

#include "models/plugins.hpp"
#include "topology/plan.hpp"
#include "traffic/random.hpp"

namespace ouro::tb {

enum class BenchKind : std::uint8_t {
    router,  ///< One router, anywhere on a torus of any size. The bench plays its neighbours.
    torus,   ///< A whole small torus.
    soak,    ///< A whole torus, heavily loaded for long, with the scoreboard as the only checker.
};

/// The conditions from one reset to the next.
struct Episode {
    int cycles;         ///< In which sources make packets.
    bool drains;        ///< Else the next reset comes in mid-traffic.
    int credits;        ///< Flits of each VC's buffer that are used.
    double load;        ///< A source's chance of a new message in a cycle, unless it is backed up.
    double multicasts;  ///< Their share of the messages.
    Plan plan;
    int most_destinations;
    int longest_body;  ///< Header and payload, in flits.
    double hot_share;  ///< Of unicasts that go to node 0.
    double gaps;       ///< A sender's chance of pausing before a flit.
    int slowness;      ///< Receivers are ready once in 2^slowness cycles.
    bool long_stalls;  ///< And some of their VCs stop for tens of cycles.
    bool skips_idle;   ///< Routers are not clocked while `idle_o` allows it.
    bool probes;
    bool checks_stalls;
};

Episode random_episode(Random& random, BenchKind kind, const RouterParameters& router);
Torus random_torus(Random& random, BenchKind kind, int dimensions);

std::string describe(const Episode& episode);

template <typename T>
T one_of(Random& random, std::initializer_list<T> choices) {
    return choices.begin()[random.below(static_cast<int>(choices.size()))];
}

}  // namespace ouro::tb
