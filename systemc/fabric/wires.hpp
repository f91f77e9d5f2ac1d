#pragma once

#include <array>
#include <bit>
#include <boost/integer.hpp>
#include <cstdint>
#include <vector>

#include "fabric/flit.hpp"
#include "fabric/node_set.hpp"

namespace ouro {

/// A `link_t`. Threads write a router's links apart, so each must fill whole bytes.
using LinkControl = boost::uint_t<layout::link_bits>::least;
static_assert(layout::link_bits == 8 * sizeof(LinkControl), "pad link_t to 8, 16 or 32 bits");

/// What arrives at one router on its links.
struct LinkWires {
    std::array<LinkControl, std::bit_ceil<unsigned>(max_ports)> control{};
    std::array<FlitData, max_ports> data{};
};

/// What passes between one router and its node.
struct LocalWires {
    std::uint64_t tap_ready = ~std::uint64_t{0};
    std::uint32_t inject = 0;
    std::uint32_t inject_ready = ~0U;
    std::array<FlitData, max_ports> inject_data{};
};

/// Everything outside the routers. A step reads `links` and writes `next_links`, so routers can step in any order.
struct Wires {
    explicit Wires(int nodes) : links(nodes), next_links(nodes), locals(nodes), awake(nodes) {}

    std::vector<LinkWires> links;
    std::vector<LinkWires> next_links;
    std::vector<LocalWires> locals;
    NodeSet awake;  ///< Routers that are not idle, or have something at an input.
};

/// A run of routers that one thread steps, and what came of its last step.
struct alignas(64) Slice {
    int first_word;  ///< Of `Wires::awake`.
    int last_word;
    NodeSet woken;
    std::vector<TappedFlit> taps;
    std::uint64_t flit_hops = 0;
    std::uint64_t router_steps = 0;
};

}  // namespace ouro
