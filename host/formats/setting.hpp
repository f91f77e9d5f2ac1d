#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace ouro {

/// An option's value; `monostate` if it has none.
using Setting = std::variant<std::monostate, bool, std::int64_t, double, std::string, std::vector<std::string>>;
/// By the options' names, without their dashes in front.
using Configuration = std::vector<std::pair<std::string, Setting>>;

/// As a user would type it; empty for none.
std::string as_text(const Setting& setting);

}  // namespace ouro
