#pragma once

#include <string>
#include <vector>

namespace ouro {

using Row = std::vector<std::string>;

/// A table for a terminal: the first column to the left, the others to the right.
std::string aligned(const std::vector<Row>& rows);

}  // namespace ouro
