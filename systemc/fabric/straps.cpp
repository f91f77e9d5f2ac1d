#include "fabric/straps.hpp"

#include <algorithm>

#include "fabric/flit.hpp"

namespace ouro {

Straps straps_of(const Torus& torus, Node node, const FabricOptions& options) {
    const Coordinates sides{torus.side(0), torus.side(1), torus.side(2)};
    Straps straps{.place = layout::place_mesh(torus.is_mesh()) | layout::place_four_vcs(options.vcs == few_vcs) |
                           layout::place_two_orders(options.routing == Routing::two_order) |
                           layout::place_sides(pack_axes(sides, layout::side_bits)) |
                           layout::place_coordinates(pack_axes(torus.coordinates(node))),
                  .label = static_cast<std::uint16_t>(torus.label(node)),
                  .credits = static_cast<std::uint8_t>(options.vc_depth)};
    for (int port = torus.ports() - 1; port >= 0; --port) {
        const Node neighbour = torus.neighbour(node, static_cast<Port>(port));
        const Network network = torus.network(node, neighbour);
        const bool linked =
            std::ranges::count(torus.worm_links(node, network), static_cast<Port>(port), &WormLink::port) > 0;
        straps.neighbours <<= layout::neighbour_bits;
        straps.neighbours |= layout::neighbour_linked(linked) | layout::neighbour_high(network == Network::high) |
                             layout::neighbour_label(torus.label(neighbour));
    }
    return straps;
}

}  // namespace ouro
