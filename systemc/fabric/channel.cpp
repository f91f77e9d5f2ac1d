#include "fabric/channel.hpp"

#include <fmt/format.h>

namespace ouro {

std::string name_of(Vc vc) {
    return std::array{"u0", "u1", "p", "q"}[number(vc)];
}

std::string name_of(const Channel& channel) {
    return fmt::format("{} {} {}", number(channel.node), name_of(channel.port), name_of(channel.vc));
}

}  // namespace ouro
