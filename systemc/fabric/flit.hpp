#pragma once

#include <array>
#include <cstdint>

#include "fabric/channel.hpp"
#include "fabric/layout.hpp"

namespace ouro {

static_assert(layout::vcs == vc_count);
static_assert(std::endian::native == std::endian::little, "payload bytes are copied into flits as they lie");

using FlitData = std::array<std::uint32_t, layout::flit_bits / 32>;

/// A flit at an injection port or a delivery tap.
struct Flit {
    FlitData data;
    Vc vc;
    bool tail;
};

/// A flit that a router hands to its node. `port` faces the link that it came in by.
struct TappedFlit {
    Flit flit;
    Node node;
    Port port;
};

/// {z, y, x}, as the RTL packs coordinates and sides.
constexpr std::uint32_t pack_axes(const Coordinates& values, int bits = layout::coordinate_bits) {
    return (values[2] << bits | values[1]) << bits | values[0];
}

}  // namespace ouro
