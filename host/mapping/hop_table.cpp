#include "mapping/hop_table.hpp"

namespace ouro::mapping {

HopTable::HopTable(const Torus& torus) {
    const auto offset = [&](const Coordinates& place) {
        return place[0] + 2 * torus.side(0) * (place[1] + 2 * torus.side(1) * place[2]);
    };
    for (const Node node : torus.nodes()) offsets_.push_back(offset(torus.coordinates(node)));
    centre_ = offset({torus.side(0), torus.side(1), torus.side(2)});
    for (int z = 0; z < 2 * torus.side(2); ++z) {
        for (int y = 0; y < 2 * torus.side(1); ++y) {
            for (int x = 0; x < 2 * torus.side(0); ++x) {
                hops_.push_back(static_cast<std::uint8_t>(torus.distance(Node{}, torus.node_at({x, y, z}))));
            }
        }
    }
}

std::int64_t HopTable::hop_bytes(const TrafficGraph& traffic, std::span<const Node> nodes) const {
    std::int64_t sum = 0;
    for (const Exchange& pair : traffic.pairs()) sum += pair.bytes * hops(nodes[pair.source], nodes[pair.destination]);
    return sum;
}

}  // namespace ouro::mapping
