#pragma once

#include <optional>
#include <string>
#include <vector>

#include "report/figures.hpp"
#include "sweep/study.hpp"

namespace ouro {

struct Plot {
    std::string title;
    std::string file;  ///< In the study's folder.
    Chart chart;
};

/// Colour follows the first option that varies, and the marker the second. Seeds are pooled. Which plots there are is
/// known before any point has run.
std::vector<Plot> plots_of(const Study& study);

}  // namespace ouro
