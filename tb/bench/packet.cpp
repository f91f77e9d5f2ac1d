#include "bench/packet.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "nic/packet_format.hpp"

namespace ouro::tb {

Packet::Packet(const Torus& torus, const Channel& first_hop, Node destination, int body_flits, std::uint64_t seed)
    : first_hop_(first_hop),
      destinations_{destination},
      coordinates_(pack_axes(torus.coordinates(destination))),
      flits_(body_flits),
      seed_(seed) {}

Packet::Packet(const Torus& torus, Node source, const Worm& worm, int body_flits, std::uint64_t seed)
    : network_(worm.network), destinations_(worm.destinations.begin(), worm.destinations.end()), seed_(seed) {
    // The NIC's own writer gives the routing flits and the first VC.
    PacketWriter writer(torus, source, worm, {source, MessageNumber{}}, {});
    first_hop_ = {source, worm.first_hop, writer.vc()};
    for (int served = 0; served < std::ssize(destinations_);) {
        const std::uint32_t routing = writer.next().data[0];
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
        noise = (noise & ~layout::header_destination.mask) | layout::header_destination(coordinates_);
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
                       packet.network() ? "worm" : "unicast", number(packet.first_hop().node), number(next));
}

}  // namespace ouro::tb
