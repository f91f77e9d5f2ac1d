#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "sweep/study.hpp"
#include "sweep/study_folder.hpp"

namespace ouro {

struct SweepProgress {
    std::size_t curves_done = 0;
    std::size_t ran = 0;     ///< Points that gave a result.
    std::size_t reused = 0;  ///< From an earlier sweep.
    std::size_t failed = 0;
};

struct SweepOptions {
    std::vector<std::string> command;  ///< Starts `ouro run`, through any launcher.
    int jobs = 1;
    std::function<void(const SweepProgress&)> show;
};

/// Gives every curve its points, each a process of its own, and runs those whose results the folder lacks.
SweepProgress sweep(Study& study, const StudyFolder& folder, const SweepOptions& options);

}  // namespace ouro
