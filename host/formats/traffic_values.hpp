#pragma once

#include <string_view>
#include <utility>
#include <vector>

#include "traffic/message_mix.hpp"

// Each parser throws BadInput; its caller adds where.
namespace ouro {

/// "1:0.8 5:0.2": lengths in flits, with shares that add up to 1.
std::vector<MessageMix::Length> parse_packet_mix(std::string_view text);

/// "16", "4:16" or "4-16": the least and the most.
std::pair<int, int> parse_count_range(std::string_view text, int least, int most);

}  // namespace ouro
