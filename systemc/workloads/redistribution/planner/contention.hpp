#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "workloads/redistribution/planner/pattern.hpp"

namespace ouro::redistribution {

inline constexpr int max_places_arranged = 256;
inline constexpr std::size_t max_meetings_arranged = 65536;

/// The same messages in steps of the same lengths, but regrouped and reordered so that fewer share a link of the
/// problem's machine. `by_source` has the meetings of every place, padding included, weighted in elements.
std::unique_ptr<Pattern> arranged_for_torus(const Problem& problem, const std::vector<std::vector<Meeting>>& by_source);

}  // namespace ouro::redistribution
