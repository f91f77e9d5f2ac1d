#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "traffic/trace.hpp"

namespace ouro {

/// When a recorded message is created. In a file, "start+20 got3+40 sent7+0".
struct Causes {
    Cycle earliest = 0;
    std::vector<Wait> waits;  ///< Each until a message is received or sent.
};

/// Throws BadInput.
Causes parse_causes(std::string_view text);
std::string as_text(const Causes& causes);

}  // namespace ouro
