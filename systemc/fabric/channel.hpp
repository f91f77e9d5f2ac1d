#pragma once

#include <cstdint>
#include <string>

#include "topology/torus.hpp"

namespace ouro {

/// The virtual channels of a link: two for unicasts, two for worms.
enum class Vc : std::uint8_t { u0, u1, p, q };
inline constexpr int vc_count = 4;

constexpr int number(Vc vc) {
    return static_cast<int>(vc);
}

/// "u0", "q".
std::string name_of(Vc vc);

/// One VC of the link that leaves `node` through `port`.
struct Channel {
    Node node;
    Port port;
    Vc vc;

    friend auto operator<=>(const Channel&, const Channel&) = default;
};

/// "27 x+ u0".
std::string name_of(const Channel& channel);

}  // namespace ouro
