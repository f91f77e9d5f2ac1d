#pragma once

#include <optional>

#include "mapping/problem.hpp"

// Moving ranks off the nodes that have too many, or too much work.
namespace ouro::mapping {

/// A mapping with a low peak load, whatever the traffic. With one slot a node, none has a lower one.
Mapping level_loads(const Problem& problem);

/// A mapping near `wish` that keeps to the slots and the limit; none if some rank finds no node.
std::optional<Mapping> relieve(const Problem& problem, const Mapping& wish, double load_limit);

}  // namespace ouro::mapping
