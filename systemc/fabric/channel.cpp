#include "fabric/channel.hpp"

#include <fmt/format.h>

namespace ouro {

std::string name_of(Vc vc) {
    return fmt::format("vc{}", number(vc));
}

std::string name_of(VcClass vc_class) {
    switch (vc_class) {
        case VcClass::u0:
            return "u0";
        case VcClass::u1:
            return "u1";
        case VcClass::p:
            return "p";
        default:
            return "q";
    }
}

std::string name_of(const Channel& channel) {
    return fmt::format("{} {} {}", number(channel.node), name_of(channel.port), name_of(channel.vc));
}

}  // namespace ouro
