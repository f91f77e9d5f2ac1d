#pragma once

#include <optional>
#include <string>

#include "bench/episode.hpp"
#include "support/cycle.hpp"

namespace ouro::tb {

struct BenchOptions {
    const RouterPlugin& router;
    const RoutesPlugin& routes;
    BenchKind kind;
    int seed;  ///< Decides everything else, the routers' state at power-up too.
    int episodes;
    int mutant = 0;
    bool has_referee = true;  ///< Without, any arbitration passes that drains the network.
    const char* wave = nullptr;
    Cycle wave_from = 0;
};

struct Verdict {
    std::optional<std::string> failure;
    Cycle cycle = 0;  ///< At which it failed, or ended.
    std::uint64_t flit_hops = 0;
};

/// Runs random episodes, with a reset before each, until the first failure.
Verdict run_bench(const BenchOptions& options);

}  // namespace ouro::tb
