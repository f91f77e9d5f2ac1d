#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <variant>
#include <vector>

#include "sweep/study.hpp"

namespace ouro {

inline constexpr std::size_t most_combinations = 10'000;

/// An option that has no effect beside the others.
struct IdleAxis {
    std::string key;
    std::string why;
};

/// Checks a value for each axis, of which the empty ones are left out. Throws BadInput.
using Examine = std::function<std::variant<Curve, IdleAxis>(const std::vector<std::string>& values)>;

/// Gives the study a curve for each combination of its axes' values. An option is left out of the curves that it
/// cannot affect. Returns those that affect none. Throws BadInput.
std::vector<IdleAxis> add_every_curve(Study& study, const Examine& examine);

}  // namespace ouro
