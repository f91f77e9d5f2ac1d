#pragma once

#include <filesystem>
#include <vector>

#include "traffic/demand.hpp"

namespace ouro {

/// Reads `source,destination,rate` and, if they are there, `on_cycle`, `off_cycle` and `period_cycles`. Throws
/// BadInput.
std::vector<Flow> read_flows(const std::filesystem::path& file, const Torus& torus);

}  // namespace ouro
