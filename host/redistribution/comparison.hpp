#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "support/cycle.hpp"
#include "workloads/redistribution/planner/schedule.hpp"

// Schedules for one problem, side by side.
namespace ouro::redistribution {

/// What the ranks did, on the RTL.
struct Timing {
    bool verified;
    Cycle cycles;
    // With work on each element: after the transfer, and on the kept ones during it.
    Cycle serial_cycles;
    Cycle overlapped_cycles;
};

struct StepMessage {
    int source;
    int destination;
    Count elements;
};

/// By ranks, without the steps in which nothing moves.
using Steps = std::vector<std::vector<StepMessage>>;

struct ComparedSchedule {
    Method method;
    Figures figures;
    std::optional<Steps> steps;
    std::optional<Timing> run;
};

struct Comparison {
    Problem problem;  ///< Localized.
    Count lower_bound = 0;
    Count kept = 0;
    std::vector<ComparedSchedule> schedules;
    std::vector<std::pair<Method, std::string>> left_out;  ///< With the reason.
};

/// With `most_messages`, it also lists the steps, and throws BadInput as soon as they hold more than that in all.
Comparison compare(Problem problem, std::span<const Method> methods, std::optional<Count> most_messages);

}  // namespace ouro::redistribution
