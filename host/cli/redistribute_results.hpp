#pragma once

#include <string>
#include <string_view>

#include "formats/json_result.hpp"
#include "redistribution/comparison.hpp"

namespace ouro {

std::string_view name_of(redistribution::Method method);
std::string summary_of(const redistribution::Comparison& comparison, std::string_view torus, bool with_work);
Json json_of(const redistribution::Comparison& comparison, bool with_work);

}  // namespace ouro
