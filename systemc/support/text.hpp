#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace ouro {

/// "1,204", whatever the locale.
std::string with_commas(std::uint64_t number);

/// "1 message", "1,204 messages".
std::string counted(std::uint64_t number, std::string_view noun);

}  // namespace ouro
