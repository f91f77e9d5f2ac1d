#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "fabric/layout.hpp"
#include "topology/torus.hpp"

namespace ouro {

/// A virtual channel's number on its link.
enum class Vc : std::uint8_t {};
inline constexpr int max_vcs = layout::max_vcs;

/// A packet's class says which VCs it may take; see docs/deadlock.md.
enum class VcClass : std::uint8_t {
    u0 = layout::class_u0,
    u1 = layout::class_u1,
    p = layout::class_p,
    q = layout::class_q,
};
inline constexpr int class_count = layout::classes;

constexpr int number(Vc vc) {
    return static_cast<int>(vc);
}
constexpr int number(VcClass vc_class) {
    return static_cast<int>(vc_class);
}

/// A bit for each VC that the class may take, on links with `vcs` of them.
constexpr unsigned vcs_of(VcClass vc_class, int vcs) {
    return (vcs == max_vcs ? layout::vcs_of_six : layout::vcs_of_four)[number(vc_class)];
}
/// The one among those that the class can count on.
constexpr Vc escape_of(VcClass vc_class, int vcs) {
    return static_cast<Vc>((vcs == max_vcs ? layout::escapes_of_six : layout::escapes_of_four)[number(vc_class)]);
}

/// "vc3".
std::string name_of(Vc vc);
/// "u0", "q".
std::string name_of(VcClass vc_class);

/// The link that leaves `node` through `port`.
struct Link {
    Node node;
    Port port;

    friend auto operator<=>(const Link&, const Link&) = default;
};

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
    return link_index(channel) * max_vcs + static_cast<std::size_t>(channel.vc);
}

/// The sizes of those arrays.
inline std::size_t link_count(const Torus& torus) {
    return torus.nodes().size() * max_ports;
}
inline std::size_t channel_count(const Torus& torus) {
    return link_count(torus) * max_vcs;
}

/// "27 x+ vc0".
std::string name_of(const Channel& channel);

}  // namespace ouro
