#pragma once

#include <memory>

#include "workloads/redistribution/planner/pattern.hpp"
#include "workloads/redistribution/planner/traffic.hpp"

namespace ouro::redistribution {

/// Steps for any traffic, weighted in its elements, whose cost is its lower bound. Each is as long as it can be.
std::unique_ptr<Pattern> peeled_pattern(Traffic traffic);

}  // namespace ouro::redistribution
