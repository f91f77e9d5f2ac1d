#pragma once

#include <filesystem>
#include <string>

#include "otf2/event_log.hpp"

namespace ouro::otf2 {

/// Writes NAME.otf2, NAME.def and NAME/ into a folder that has none of them. Throws RunFailure.
void write_archive(const std::filesystem::path& folder, const std::string& name, EventLog& log, const Torus& torus);

}  // namespace ouro::otf2
