#include "support/text.hpp"

#include <fmt/format.h>

namespace ouro {

std::string with_commas(std::uint64_t number) {
    return fmt::to_string(fmt::group_digits(number));
}

std::string counted(std::uint64_t number, std::string_view noun) {
    return fmt::format("{} {}{}", with_commas(number), noun, number == 1 ? "" : "s");
}

}  // namespace ouro
