#pragma once

#include <string>

#include "fabric/fabric_options.hpp"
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
    int cycles;            ///< In which sources make packets.
    bool drains;           ///< Else the next reset comes in mid-traffic.
    FabricOptions fabric;  ///< The straps: VCs, flits of each that are used, and routing.
    bool x_first;          ///< Sources pick their ports by dimension order, whatever the routing.
    double load;           ///< A source's chance of a new message in a cycle, unless it is backed up.
    double multicasts;     ///< Their share of the messages.
    Plan plan;
    int most_destinations;
    int longest_body;    ///< Header and payload, in flits.
    double hot_share;    ///< Of unicasts that go to node 0.
    int oldest_arrival;  ///< The greatest age with which a packet comes to a lone router.
    double gaps;         ///< A sender's chance of pausing before a flit.
    int slowness;        ///< Receivers are ready once in 2^slowness cycles.
    int stall_cycles;    ///< And some of their VCs stop for about so long.
    bool jams;           ///< Nearly all of them at once, so that whole classes lack a VC and turns are parked.
    bool skips_idle;     ///< Routers are not clocked while `idle_o` allows it.
    bool probes;
    bool checks_stalls;
};

Episode random_episode(Random& random, BenchKind kind, const RouterParameters& router);
Torus random_torus(Random& random, BenchKind kind, int dimensions);

/// Stops some VCs of receivers or neighbours, each for less than the watchdog's patience.
class Stalls {
public:
    /// Once a cycle. Returns a bit for each VC that is stopped.
    std::uint64_t next(const Episode& episode, Random& random);

private:
    std::uint64_t stopped_ = 0;
    int cycles_left_ = 0;
};

std::string describe(const Episode& episode);

template <typename T>
T one_of(Random& random, std::initializer_list<T> choices) {
    return choices.begin()[random.below(static_cast<int>(choices.size()))];
}

}  // namespace ouro::tb
