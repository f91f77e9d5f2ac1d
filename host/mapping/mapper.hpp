#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "mapping/problem.hpp"

namespace ouro::mapping {

struct MapperOptions {
    /// How far, as a fraction, a node's load may exceed the lowest peak load found. Without it loads do not count.
    std::optional<double> imbalance;
    double effort = 1;  ///< Multiplies the steps of annealing.
    std::uint64_t seed = 1;
    std::optional<Mapping> current;        ///< One more to start from.
    std::function<void(double)> progress;  ///< Is told the fraction done.
};

/// A mapping that the search began with, after it was made to keep to the slots and the load limit.
struct Start {
    std::string_view name;
    Mapping mapping;
    std::int64_t hop_bytes;
};

struct MapperResult {
    Mapping mapping;
    std::int64_t hop_bytes;
    std::vector<Start> starts;  ///< The best of each kind, best first.
};

/// What `imbalance` is measured from.
double lowest_peak_load(const Problem& problem, const MapperOptions& options);

/// Places the ranks with few hop-bytes, and no more than any start has. The result depends on the problem and the
/// options alone, never on time.
MapperResult map_ranks(const Problem& problem, const MapperOptions& options);

}  // namespace ouro::mapping
