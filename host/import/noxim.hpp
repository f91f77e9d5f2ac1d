#pragma once

#include <filesystem>
#include <iosfwd>
#include <optional>

#include "import/imported.hpp"
#include "topology/torus.hpp"

namespace ouro {

/// What Noxim takes from its configuration, with the defaults of the one that it ships.
struct NoximSettings {
    int packet_flits = 8;
    double packet_rate = 0.01;  ///< For a row that gives none.
};

/// Writes a Noxim traffic table as a table of flows. Throws BadInput, also for a node that `torus` lacks.
Imported import_noxim(const std::filesystem::path& file, const NoximSettings& settings,
                      const std::optional<Torus>& torus, std::ostream& out);

}  // namespace ouro
