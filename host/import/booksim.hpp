#pragma once

#include <filesystem>
#include <iosfwd>

#include "import/imported.hpp"

namespace ouro {

/// Writes a BookSim 2 configuration as TOML for `ouro run --config`. Throws BadInput.
Imported import_booksim(const std::filesystem::path& file, std::ostream& out);

}  // namespace ouro
