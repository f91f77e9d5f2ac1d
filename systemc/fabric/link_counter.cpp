#include "fabric/link_counter.hpp"

#include <bit>

namespace ouro {
namespace {

int differing_bits(const FlitData& one, const FlitData& other) {
    using Words = std::array<std::uint32_t, sizeof(FlitData) / sizeof(std::uint32_t)>;
    const auto first = std::bit_cast<Words>(one);
    const auto second = std::bit_cast<Words>(other);
    int bits = 0;
    for (std::size_t word = 0; word < first.size(); ++word) bits += std::popcount(first[word] ^ second[word]);
    return bits;
}

}  // namespace

void LinkCounter::count(const Wires& wires) {
    wires.awake.for_each([&](Node node) {
        const LinkWires& links = wires.links[number(node)];
        for (int port = 0; port < max_ports; ++port) {
            events_.credits += layout::link_credit.of(links.control[port]);
            if (layout::link_valid.of(links.control[port]) == 0) continue;
            events_.heads += layout::link_head.of(links.control[port]);
            FlitData& last = last_data_[number(node)][port];
            events_.bit_toggles += differing_bits(last, links.data[port]);
            last = links.data[port];
        }
    });
}

}  // namespace ouro
