#include "board/generator.hpp"

#include <bit>

namespace ouro {
namespace {

/// Marsaglia's xorshift.
std::uint32_t next_random(std::uint32_t random) {
    random ^= random << 13;
    random ^= random >> 17;
    return random ^ random << 5;
}

std::vector<Node> generated_destinations(const Torus& torus, std::uint32_t random) {
    const std::uint32_t set = random >> 16 & ((1U << torus.node_count()) - 1);
    const bool multicast = (random >> 12 & 3) == 0 && std::popcount(set) > 1;
    if (!multicast) return {static_cast<Node>((random >> 24) * torus.node_count() >> 8)};
    std::vector<Node> nodes = torus.nodes();
    std::erase_if(nodes, [&](Node node) { return (set >> number(node) & 1) == 0; });
    return nodes;
}

}  // namespace

Trace generated_trace(const Torus& torus, int messages_per_node, std::uint32_t seed) {
    Trace trace;
    for (const Node node : torus.nodes()) {
        std::uint32_t random = 1U << 31 | (seed ^ (number(node) + 1U) * 0x9e37'79b9U);
        Cycle cycle = 0;
        for (int message = 0; message < messages_per_node; ++message) {
            trace.add({cycle, node, generated_destinations(torus, random), random >> 6 & 63, {}});
            cycle += random & 63;
            random = next_random(random);
        }
    }
    return trace;
}

}  // namespace ouro
