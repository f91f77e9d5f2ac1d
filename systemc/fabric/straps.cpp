#include "fabric/straps.hpp"

#include "fabric/flit.hpp"

namespace ouro {

Straps straps_of(const Torus& torus, Node node, const FabricOptions& options) {
    const Coordinates sides{torus.side(0), torus.side(1), torus.side(2)};
    Straps straps{.place = layout::place_four_vcs(options.vcs == few_vcs) |
                           layout::place_two_orders(options.routing == Routing::two_order) |
                           layout::place_sides(pack_axes(sides, layout::side_bits)) |
                           layout::place_coordinates(pack_axes(torus.coordinates(node))),
                  .label = static_cast<std::uint16_t>(torus.label(node)),
                  .credits = static_cast<std::uint8_t>(options.vc_depth)};
    for (int port = torus.ports() - 1; port >= 0; --port) {
        const Node neighbour = torus.neighbour(node, static_cast<Port>(port));
        // Both ports of a side of 2 reach the same neighbour; worms take the plus port.
        const bool linked = sides[port / 2] > 1 + port % 2;
        straps.neighbours <<= layout::neighbour_bits;
        straps.neighbours |= layout::neighbour_linked(linked) |
                             layout::neighbour_high(torus.network(node, neighbour) == Network::high) |
                             layout::neighbour_label(torus.label(neighbour));
    }
    return straps;
}

}  // namespace ouro
