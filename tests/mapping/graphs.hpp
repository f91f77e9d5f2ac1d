#pragma once

#include <functional>
#include <numeric>
#include <utility>
#include <vector>

#include "mapping/problem.hpp"
#include "traffic/random.hpp"

namespace ouro::test {

using Exchanges = std::vector<mapping::Exchange>;

/// Each rank with its next neighbour along every axis.
inline Exchanges stencil(const std::vector<int>& sides, bool periodic, std::int64_t bytes = 1) {
    const int ranks = std::accumulate(sides.begin(), sides.end(), 1, std::multiplies());
    Exchanges exchanges;
    int stride = 1;
    for (const int side : sides) {
        for (int rank = 0; rank < ranks; ++rank) {
            const bool last = rank / stride % side == side - 1;
            if (!last) exchanges.push_back({rank, rank + stride, bytes});
            if (last && periodic) exchanges.push_back({rank, rank - (side - 1) * stride, bytes});
        }
        stride *= side;
    }
    return exchanges;
}

/// Points in a square, each with those near it: a mesh with no grid in it.
inline Exchanges scattered_mesh(int ranks, std::uint64_t seed) {
    Random random(seed, 0);
    std::vector<std::pair<double, double>> points;
    Exchanges exchanges;
    for (int rank = 0; rank < ranks; ++rank) {
        const double x = random.fraction();
        const double y = random.fraction();
        for (int other = 0; other < rank; ++other) {
            const double dx = x - points[other].first;
            const double dy = y - points[other].second;
            if ((dx * dx + dy * dy) * ranks < 2.5) exchanges.push_back({rank, other, 1 + random.below(100)});
        }
        points.emplace_back(x, y);
    }
    return exchanges;
}

inline Exchanges shuffled(Exchanges exchanges, int ranks, std::uint64_t seed) {
    Random random(seed, 1);
    std::vector<int> names(ranks);
    std::iota(names.begin(), names.end(), 0);
    for (int rank = 1; rank < ranks; ++rank) std::swap(names[rank], names[random.below(rank + 1)]);
    for (auto& exchange : exchanges) exchange = {names[exchange.source], names[exchange.destination], exchange.bytes};
    return exchanges;
}

inline mapping::Problem on_equal_nodes(int ranks, Exchanges exchanges, const Torus& torus, int slots = 1) {
    return {{ranks, std::move(exchanges)},
            std::vector<double>(ranks, 1),
            torus,
            std::vector<mpi::NodeCapacity>(torus.node_count(), {1, slots})};
}

}  // namespace ouro::test
