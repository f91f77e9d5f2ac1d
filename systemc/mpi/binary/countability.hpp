#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace ouro::mpi {

/// Why counting would miss work that an executable or a shared library does: "libblas.so.3 was not compiled by Ouro's
/// wrappers". None if it would not.
std::optional<std::string> why_uncountable(const std::filesystem::path& file, bool has_one_openmp_thread);

}  // namespace ouro::mpi
