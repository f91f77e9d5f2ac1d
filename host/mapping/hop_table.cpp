#include "mapping/hop_table.hpp"

#include <cstdlib>

namespace ouro::mapping {

HopTable::HopTable(const Torus& torus) {
    const auto offset = [&](const Coordinates& place) {
        return place[0] + 2 * torus.side(0) * (place[1] + 2 * torus.side(1) * place[2]);
    };
    for (const Node node : torus.nodes()) offsets_.push_back(offset(torus.coordinates(node)));
    centre_ = offset({torus.side(0), torus.side(1), torus.side(2)});
    const auto along = [&](int axis, int place) {
        return std::abs(torus.steps(axis, 0, std::abs(place - torus.side(axis))));
    };
    for (int z = 0; z < 2 * torus.side(2); ++z) {
        for (int y = 0; y < 2 * torus.side(1); ++y) {
            for (int x = 0; x < 2 * torus.side(0); ++x) {
                const int hops = along(0, x) + along(1, y) + along(2, z);
                hops_.push_back(static_cast<std::uint8_t>(hops));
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
