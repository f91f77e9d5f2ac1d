// Shapes and seeded multicasts for the property tests.
#pragma once

#include <algorithm>
#include <random>
#include <vector>

#include "topology/torus.hpp"
#include "topology/worm_path.hpp"

namespace ouro::test {

/// Rings up to 9, 2-D shapes up to 7x7 and 3-D shapes up to 4x4x4, and two that are too large for an exact split.
inline std::vector<Torus> sample_shapes() {
    std::vector<Torus> shapes{Torus({13, 11}), Torus({5, 6, 5})};
    for (int x = 1; x <= 9; ++x) {
        shapes.push_back(Torus({x}));
        for (int y = 1; std::max(x, y) <= 7; ++y) {
            shapes.push_back(Torus({x, y}));
            for (int z = 1; std::max({x, y, z}) <= 4; ++z) shapes.push_back(Torus({x, y, z}));
        }
    }
    return shapes;
}

/// Those, and the meshes of the same sides.
inline std::vector<Torus> sample_tori_and_meshes() {
    auto shapes = sample_shapes();
    for (const Torus& torus : sample_shapes()) shapes.push_back(Torus::mesh(torus.sides()));
    return shapes;
}

struct Multicast {
    Node source;
    std::vector<Node> destinations;
};

inline Multicast random_multicast(const Torus& torus, int destinations, std::mt19937& random) {
    auto nodes = torus.nodes();
    std::ranges::shuffle(nodes, random);
    return {nodes.back(), {nodes.begin(), nodes.begin() + destinations}};
}

inline Multicast broadcast(const Torus& torus, Node source) {
    auto others = torus.nodes();
    std::erase(others, source);
    return {source, others};
}

inline int longest_worm(const Torus& torus, Plan plan, const Multicast& multicast) {
    int longest = 0;
    for (const Worm& worm : plan_multicast(torus, plan, multicast.source, multicast.destinations).worms) {
        longest = std::max(longest, worm_hops(torus, multicast.source, worm));
    }
    return longest;
}

/// Calls `check(torus, multicast)` on each sample shape: with no destination, with all, and with numbers between.
template <typename Check>
void for_sample_multicasts(Check check) {
    std::mt19937 random(1);
    for (const Torus& torus : sample_tori_and_meshes()) {
        const int others = torus.node_count() - 1;
        for (int eighths = 0; eighths <= 8; ++eighths) {
            check(torus, random_multicast(torus, others * eighths / 8, random));
        }
    }
}

}  // namespace ouro::test
