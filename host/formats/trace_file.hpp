#pragma once

#include <filesystem>

#include "traffic/trace.hpp"

namespace ouro {

inline constexpr std::size_t max_trace_bytes = std::size_t{1} << 28;

/// Reads `cycle,source,destinations,bytes` and, if it is there, `after`. Throws BadInput.
Trace read_trace(const std::filesystem::path& file, const Torus& torus);

}  // namespace ouro
