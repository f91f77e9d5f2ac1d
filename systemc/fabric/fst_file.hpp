#pragma once

#include <filesystem>

namespace ouro {

/// False if the file was cut short, which Verilator's FST writer does not report.
bool is_whole_fst(const std::filesystem::path& file);

}  // namespace ouro
