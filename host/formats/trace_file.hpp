#pragma once

#include <filesystem>

#include "traffic/trace.hpp"

namespace ouro {

inline constexpr std::size_t max_trace_bytes = std::size_t{1} << 28;

/// Reads `cycle,source,destinations,bytes` and, if they are there, `after`, `causes` and `plan`. Throws BadInput.
Trace read_trace(const std::filesystem::path& file, const Torus& torus);

struct TraceOnTorus {
    Trace trace;
    Torus torus;
};

/// The same, on the torus that its column `torus` names, and else on `otherwise`.
TraceOnTorus read_trace_on_its_torus(const std::filesystem::path& file, const Torus& otherwise);

}  // namespace ouro
