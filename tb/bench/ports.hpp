#pragma once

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

/// A router's pins, port by port.
struct Ports {
    static_assert(layout::link_bits == 8 && layout::local_bits == 4 && layout::port_probe_bits == 64);

    RouterPins pins;
    int count;
    int flit_bytes;

    [[nodiscard]] Pin flit(Pin data, int port) const { return data.subspan(port * flit_bytes, flit_bytes); }
    [[nodiscard]] unsigned tap(int port) const { return pins.tap[port / 2] >> port % 2 * 4 & 15; }
    [[nodiscard]] bool inject_ready(int port) const { return (pins.inject_ready[0] >> port & 1) != 0; }
    [[nodiscard]] std::uint64_t probe(int port) const { return get(pins.probe.subspan(8 * port, 8)); }
    /// All the bits of `inject` or `tap_ready`.
    [[nodiscard]] std::uint32_t nibbles() const { return (1U << 4 * count) - 1; }
};

template <typename T>
using ByPort = std::array<T, max_ports>;

}  // namespace ouro::tb
