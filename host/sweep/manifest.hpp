#pragma once

#include <map>
#include <string>

#include "formats/json_result.hpp"
#include "sweep/study.hpp"

// study.json, which says what study a folder holds.
namespace ouro {

/// The text of each input file of a study, by the name that it was given.
using StudyInputs = std::map<std::string, std::string>;

/// Throws BadInput.
StudyInputs read_inputs(const Study& study);

Json manifest_of(const Study& study, const StudyInputs& inputs);

/// True if one version of Ouro, with one RTL, made both.
bool is_of_same_build(const Json& stored, const Json& wanted);

/// How the study of a stored manifest differs; empty if it does not.
std::string difference(const Json& stored, const Json& wanted);

}  // namespace ouro
