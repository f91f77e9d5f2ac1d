#pragma once

#include <memory>
#include <optional>
#include <string>

#include "workloads/redistribution/planner/pattern.hpp"
#include "workloads/redistribution/planner/traffic.hpp"

// The published schedules that `ring` is compared with.
namespace ouro::redistribution {

inline constexpr Count max_walker_steps = 65536;

/// Step k has each source's message to rank k, and each target's from rank k. Nothing waits between these steps.
std::unique_ptr<Pattern> async_pattern(const Problem& problem);

/// In step k, p exchanges whole messages with k - p.
std::unique_ptr<Pattern> caterpillar_pattern(const Problem& problem);

/// None if one block divides the other along each axis, and the steps are few enough.
std::optional<std::string> why_no_walker(const Problem& problem);
/// A step carries one small block of each period. Throws Refusal for that reason.
std::unique_ptr<Pattern> walker_pattern(const Problem& problem);

/// Whole messages in the fewest steps, whatever their lengths: an edge colouring.
std::unique_ptr<Pattern> guo_pattern(Traffic messages);

}  // namespace ouro::redistribution
