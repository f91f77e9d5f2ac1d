#pragma once

#include <bitset>
#include <cstdint>

#include "fabric/layout.hpp"
#include "topology/torus.hpp"

namespace ouro {

/// The constant inputs that tell a router where it is, packed as its ports take them.
struct Straps {
    std::uint64_t place;
    std::uint16_t label;
    std::bitset<max_ports * layout::neighbour_bits> neighbours;
};

Straps straps_of(const Torus& torus, Node node);

}  // namespace ouro
