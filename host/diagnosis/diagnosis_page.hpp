#pragma once

#include "diagnosis/diagnosis.hpp"
#include "diagnosis/rank_grids.hpp"
#include "report/page.hpp"

namespace ouro::diagnosis {

/// Adds its sections to a run's report.
void add_diagnosis(Page& page, const Diagnosis& diagnosis, const Timeline& timeline, const TrafficMatrix& traffic);

}  // namespace ouro::diagnosis
