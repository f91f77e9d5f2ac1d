#include "bench/packet.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "nic/packet_format.hpp"

namespace ouro::tb {

Packet::Packet(const Torus& torus, Node source, const Hop& first_hop, Node destination, int body_flits,
               std::uint64_t seed)
    : source_(source),
      first_hop_(first_hop),
      destinations_{destination},
      header_(static_cast<std::uint32_t>(layout::header_source(source) |
                                         layout::header_destination(pack_axes(torus.coordinates(destination))))),
      flits_(body_flits),
      seed_(seed) {}

Packet::Packet(const Torus& torus, Node source, const Worm& worm, int body_flits, std::uint64_t seed)
    : source_(source),
      network_(worm.network),
      destinations_(worm.destinations.begin(), worm.destinations.end()),
      seed_(seed) {
    // The NIC's own writer gives the routing flits and the first class.
    PacketWriter writer(torus, source, worm, {source, MessageNumber{}}, {});
    for (int served = 0; served < std::ssize(destinations_);) {
        const Flit flit = writer.next();
        const std::uint32_t routing = flit.data[0];
        first_hop_ = {source, worm.first_hop, flit.in_q ? VcClass::q : VcClass::p};
        served += std::popcount(layout::routing_mask.of(routing));
        routing_.push_back({routing, served});
    }
    flits_ = routing_flits() + body_flits;
}

int Packet::head_after(int served) const {
    return static_cast<int>(std::ranges::upper_bound(routing_, served, {}, &RoutingFlit::served) - routing_.begin());
}

std::uint32_t Packet::word(int flit, int index) const {
    if (index == 0 && flit < routing_flits()) return routing_[flit].word;
    std::uint64_t noise = (seed_ + static_cast<std::uint64_t>(flit * 8 + index)) * 0x9E3779B97F4A7C15;
    noise = (noise ^ noise >> 29) * 0xBF58476D1CE4E5B9 >> 32;
    if (index == 0 && flit == 0) {
        noise = (noise & ~(layout::header_source.mask | layout::header_destination.mask)) | header_;
    }
    return static_cast<std::uint32_t>(noise);
}

void Packet::write(int flit, std::span<std::uint8_t> data) const {
    for (int index = 0; 4 * index < std::ssize(data); ++index) {
        const std::uint32_t value = word(flit, index);
        std::memcpy(&data[4 * index], &value, 4);
    }
}

bool Packet::matches(int flit, std::span<const std::uint8_t> data) const {
    for (int index = 0; 4 * index < std::ssize(data); ++index) {
        const std::uint32_t value = word(flit, index);
        if (std::memcmp(&data[4 * index], &value, 4) != 0) return false;
    }
    return true;
}

std::string name_of(const Token& token) {
    const Packet& packet = *token.packet;
    const Node next = packet.destinations()[std::min<std::size_t>(token.served, packet.destinations().size() - 1)];
    return fmt::format("flit {} of {} of a {} from {} to {}", token.flit + 1, packet.flits(),
                       packet.is_worm() ? "worm" : "unicast", number(packet.source()), number(next));
}

}  // namespace ouro::tb
