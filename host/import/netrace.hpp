#pragma once

#include <filesystem>
#include <iosfwd>
#include <optional>

#include "import/imported.hpp"
#include "topology/torus.hpp"

namespace ouro {

/// Writes a netrace trace, or one of its regions, as a trace for `ouro run`: for `torus`, or else for the squarest that
/// holds its nodes. It keeps in memory only the dependencies that are open. Throws BadInput.
Imported import_netrace(const std::filesystem::path& file, std::optional<int> region, const std::optional<Torus>& torus,
                        std::ostream& out);

}  // namespace ouro
