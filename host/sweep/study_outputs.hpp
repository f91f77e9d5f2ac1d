#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "formats/json_result.hpp"
#include "report/page.hpp"
#include "sweep/study.hpp"

// What is made of a study once its points have ended.
namespace ouro {

/// Asks the model about each curve that it covers.
void predict(Study& study);

/// A row for each point.
void write_results_csv(const Study& study, std::ostream& out);
/// A row for each point of the curves that pool seeds.
void write_pooled_csv(const Study& study, std::ostream& out);
/// Both lists of curves, each with its points.
Json study_json(const Study& study);
std::string study_report(const Study& study);

/// Tables for people: a row for each curve whose loads were searched, and a row for each point.
std::vector<Row> curve_table(const Study& study);
std::vector<Row> point_table(const Study& study);

}  // namespace ouro
