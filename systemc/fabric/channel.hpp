#pragma once

#include <cstddef>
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

/// Links and channels, numbered for use in arrays. Ports that the torus lacks leave gaps.
constexpr std::size_t link_index(Node node, Port port) {
    return static_cast<std::size_t>(node) * max_ports + static_cast<std::size_t>(port);
}
constexpr std::size_t link_index(const Channel& channel) {
    return link_index(channel.node, channel.port);
}
constexpr std::size_t channel_index(const Channel& channel) {
    return link_index(channel) * vc_count + static_cast<std::size_t>(channel.vc);
}

/// The sizes of those arrays.
inline std::size_t link_count(const Torus& torus) {
    return torus.nodes().size() * max_ports;
}
inline std::size_t channel_count(const Torus& torus) {
    return link_count(torus) * vc_count;
}

/// "27 x+ u0".
std::string name_of(const Channel& channel);

}  // namespace ouro
