#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

namespace ouro {

struct ConfigEntry {
    std::string table;  ///< Empty at the top of the file.
    std::string key;
    std::string value;  ///< As it would stand on the command line; an array has commas between its items.
    std::size_t line;
};

/// The entries of a TOML file: those at its top, then those in its tables. Throws BadInput.
std::vector<ConfigEntry> read_config_file(const std::filesystem::path& file);

}  // namespace ouro
