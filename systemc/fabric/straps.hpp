#pragma once

#include <bitset>
#include <cstdint>

#include "fabric/fabric_options.hpp"
#include "topology/torus.hpp"

namespace ouro {

/// The constant inputs that tell a router where it is, packed as its ports take them.
struct Straps {
    std::uint64_t place;
    std::uint16_t label;
    std::bitset<max_ports * layout::neighbour_bits> neighbours;
    std::uint8_t credits;
};

Straps straps_of(const Torus& torus, Node node, const FabricOptions& options);

}  // namespace ouro
