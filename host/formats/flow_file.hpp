#pragma once

#include <filesystem>
#include <vector>

#include "traffic/demand.hpp"

namespace ouro {

/// Reads `source,destination,rate`. Throws BadInput.
std::vector<Flow> read_flows(const std::filesystem::path& file, const Torus& torus);

}  // namespace ouro
