#pragma once

#include <string>

#include "report/figures.hpp"

namespace ouro {

/// A chart of lines or dots as an SVG file, in the colours and markers that it has on a page. Its text stays text.
std::string chart_as_svg(const Chart& chart);

}  // namespace ouro
