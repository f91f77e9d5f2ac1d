#pragma once

#include <algorithm>
#include <array>
#include <cstring>

#include "fabric/layout.hpp"
#include "models/plugins.hpp"
#include "topology/torus.hpp"

namespace ouro::tb {

/// The value of a pin of up to 64 bits.
inline std::uint64_t get(Pin pin) {
    std::uint64_t value = 0;
    for (std::size_t byte = pin.size(); byte-- > 0;) value = value << 8 | pin[byte];
    return value;
}

inline void put(Pin pin, std::uint64_t value) {
    for (std::uint8_t& byte : pin) {
        byte = static_cast<std::uint8_t>(value);
        value >>= 8;
    }
}

constexpr bool has(std::uint64_t bits, int bit) {
    return (bits >> bit & 1) != 0;
}

/// A router's pins, port by port.
struct Ports {
    static_assert(layout::link_bits % 8 == 0 && layout::probe_bits % 8 == 0);

    RouterPins pins;
    int count;
    int vcs;  ///< That it was built with.
    int flit_bytes;

    [[nodiscard]] Pin flit(Pin data, int port) const { return data.subspan(port * flit_bytes, flit_bytes); }
    [[nodiscard]] static Pin link(Pin links, int port) {
        return links.subspan(port * layout::link_bits / 8, layout::link_bits / 8);
    }
    [[nodiscard]] std::uint64_t link_in(int port) const { return get(link(pins.link_in, port)); }
    [[nodiscard]] std::uint64_t link_out(int port) const { return get(link(pins.link_out, port)); }
    [[nodiscard]] std::uint64_t inject(int port) const { return element(get(pins.inject), port, layout::inject_bits); }
    [[nodiscard]] std::uint64_t tap(int port) const { return element(get(pins.tap), port, layout::tap_bits); }
    [[nodiscard]] std::uint64_t probe(int port, int queue) const {
        const int first_bit = port * layout::port_probe_bits + queue * layout::probe_bits;
        return get(pins.probe.subspan(first_bit / 8, layout::probe_bits / 8));
    }
    /// All the bits of a pin that has so many for each port.
    [[nodiscard]] std::uint64_t ones(int bits) const { return (std::uint64_t{1} << bits * count) - 1; }
};

template <typename T>
using ByPort = std::array<T, max_ports>;

}  // namespace ouro::tb
