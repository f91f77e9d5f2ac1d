#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "mapping/traffic_graph.hpp"
#include "topology/torus.hpp"

namespace ouro::mapping {

/// Torus::distance in one look-up, from a table of at most 32 KiB: it depends on the coordinates' differences alone.
class HopTable {
public:
    explicit HopTable(const Torus& torus);

    [[nodiscard]] int hops(Node from, Node to) const {
        return hops_[centre_ + offsets_[number(from)] - offsets_[number(to)]];
    }
    /// Each pair's bytes times the links between its nodes, summed. `nodes` are by rank.
    [[nodiscard]] std::int64_t hop_bytes(const TrafficGraph& traffic, std::span<const Node> nodes) const;

private:
    std::vector<int> offsets_;
    std::vector<std::uint8_t> hops_;
    int centre_;
};

}  // namespace ouro::mapping
