#pragma once

#include <filesystem>
#include <string>

#include "report/figures.hpp"
#include "sweep/study.hpp"

// Reading back what `ouro run` wrote.
namespace ouro {

/// Throws BadInput unless it is a whole result, from this version and this RTL.
RunResult read_run_result(const std::filesystem::path& file);

/// Throws BadInput.
LinkMap read_link_map(const std::filesystem::path& file, const Torus& torus, Cycle cycles);

/// The line of a log that best says why its run failed; empty if there is none.
std::string read_complaint(const std::filesystem::path& log);

}  // namespace ouro
