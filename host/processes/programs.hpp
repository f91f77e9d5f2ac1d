#pragma once

#include <filesystem>
#include <string>
#include <vector>

// Where this program is, how it was started, and the programs that it can run.
namespace ouro {

std::filesystem::path own_program();
std::vector<std::string> own_command_line();
/// The folder above the one that holds this program; it has lib/ and include/.
std::filesystem::path installation_prefix();
/// A name without a slash is a bundled workload, or else a file here or on PATH. Throws BadInput.
std::filesystem::path find_mpi_program(const std::string& name);

}  // namespace ouro
