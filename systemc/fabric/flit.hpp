#pragma once

#include <array>
#include <cstdint>

#include "fabric/channel.hpp"
#include "fabric/layout.hpp"

namespace ouro {

static_assert(std::endian::native == std::endian::little, "payload bytes are copied into flits as they lie");

using FlitData = std::array<std::uint32_t, layout::flit_bits / 32>;

/// A flit at an injection port.
struct Flit {
    FlitData data;
    bool multicast;
    bool in_q;  ///< A worm that starts in class q.
    bool tail;

    /// As an `inject_t`.
    [[nodiscard]] std::uint64_t control() const {
        return layout::inject_valid(true) | layout::inject_multicast(multicast) | layout::inject_in_q(in_q) |
               layout::inject_tail(tail);
    }
};

/// A flit that a router hands to its node. `port` faces the link that it came in by.
struct TappedFlit {
    FlitData data;
    Node node;
    Port port;
    Vc vc;
    bool multicast;
    bool tail;

    /// As a `tap_t`.
    [[nodiscard]] std::uint64_t control() const {
        return layout::tap_valid(true) | layout::tap_multicast(multicast) | layout::tap_vc(vc) | layout::tap_tail(tail);
    }
};

/// {z, y, x}, as the RTL packs coordinates and sides.
constexpr std::uint32_t pack_axes(const Coordinates& values, int bits = layout::coordinate_bits) {
    return (values[2] << bits | values[1]) << bits | values[0];
}

}  // namespace ouro
