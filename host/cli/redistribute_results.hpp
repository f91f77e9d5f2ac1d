#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/json_result.hpp"
#include "support/cycle.hpp"
#include "workloads/redistribution/planner/schedule.hpp"

namespace ouro {

/// What the ranks found, on the RTL.
struct RedistributionRun {
    bool verified;
    Cycle cycles;
    // With work on each element: after the transfer, and on the kept ones during it.
    Cycle serial_cycles;
    Cycle overlapped_cycles;
};

struct ComparedSchedule {
    redistribution::Method method;
    redistribution::Schedule schedule;
    redistribution::Figures figures;
    redistribution::Count kept;
    std::optional<RedistributionRun> run;
};

struct ScheduleComparison {
    redistribution::Problem problem;  ///< Localized.
    redistribution::Count lower_bound = 0;
    std::vector<ComparedSchedule> schedules;
    std::vector<std::pair<redistribution::Method, std::string>> left_out;  ///< With the reason.
    std::string torus;
    bool with_work = false;
    bool with_steps = false;
};

std::string_view name_of(redistribution::Method method);
std::string summary_of(const ScheduleComparison& comparison);
Json json_of(const ScheduleComparison& comparison);

}  // namespace ouro
