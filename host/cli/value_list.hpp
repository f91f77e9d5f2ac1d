#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "cli/options.hpp"

namespace ouro {

/// Gives `option` each item of a list with commas. Returns each value once, spelled as a result would spell it.
/// Throws BadInput, also for more than `most` values.
std::vector<std::string> parse_value_list(Option& option, std::string_view typed, std::size_t most);

}  // namespace ouro
