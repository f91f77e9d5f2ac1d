#pragma once

#include <string>
#include <vector>

namespace ouro {

/// A line that a POSIX shell splits into just these words.
std::string shell_line(const std::vector<std::string>& words);

}  // namespace ouro
