#include "nic/packet_format.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace ouro {
namespace {

constexpr int labels_per_window = layout::routing_mask.width();
constexpr int no_slice_axis = 3;

/// A label counted in the direction that a network's worms travel.
int climbed(const Torus& torus, Node node, Network network) {
    const int label = number(torus.label(node));
    return network == Network::high ? label : torus.node_count() - 1 - label;
}

/// A worm is in class p until the link where its labels wrap, and in q, which has more VCs, from there.
bool starts_in_q(const Torus& torus, Node sender, const Worm& worm) {
    const int start = climbed(torus, sender, worm.network);
    return climbed(torus, torus.neighbour(sender, worm.first_hop), worm.network) < start ||
           climbed(torus, worm.destinations.back(), worm.network) > start;
}

/// Moves the relay list from the front of the packet's payload into its envelope.
bool read_relay(Packet& packet) {
    std::vector<std::byte>& body = packet.payload;
    if (body.size() < flit_bytes()) return false;
    std::uint32_t fields = 0;
    std::memcpy(&fields, body.data(), sizeof fields);
    const std::size_t count = layout::relay_count.of(fields);
    const std::size_t length = (1 + flits_for(count * sizeof(Node))) * flit_bytes();
    if (body.size() < length) return false;

    Relay& relay = packet.envelope.relay;
    packet.envelope.number = static_cast<MessageNumber>(layout::relay_number.of(fields));
    if (const int axis = layout::relay_slice_axis.of(fields); axis != no_slice_axis) relay.slice_axis = axis;
    relay.nodes.resize(count);
    std::copy_n(body.begin() + flit_bytes(), count * sizeof(Node),
                std::as_writable_bytes(std::span(relay.nodes)).begin());
    body.erase(body.begin(), body.begin() + static_cast<std::ptrdiff_t>(length));
    return true;
}

}  // namespace

PacketWriter::PacketWriter(const Torus& torus, Node destination, const Envelope& envelope,
                           std::span<const std::byte> payload)
    : payload_(payload) {
    // A unicast's header has no room for a number, so one that has a number takes a relay flit even with no list.
    add_header(pack_axes(torus.coordinates(destination)), envelope, envelope.number.has_value());
}

PacketWriter::PacketWriter(const Torus& torus, Node sender, const Worm& worm, const Envelope& envelope,
                           std::span<const std::byte> payload)
    : payload_(payload), multicast_(true), in_q_(starts_in_q(torus, sender, worm)) {
    int window = -1;
    int previous = 0;
    for (const Node destination : worm.destinations) {
        const int label = number(torus.label(destination));
        const int position = climbed(torus, destination, worm.network);
        // A worm that wraps can come back to the window that it left; that takes a flit of its own.
        if (label / labels_per_window != window || position < previous) {
            window = label / labels_per_window;
            add_flit(layout::routing_flow(layout::flows[number(envelope.source)]) | layout::routing_window(window));
        }
        prefix_.back()[0] |= static_cast<std::uint32_t>(layout::routing_mask(1U << label % labels_per_window));
        previous = position;
    }
    prefix_.back()[0] |= static_cast<std::uint32_t>(layout::routing_last(true));
    add_header(static_cast<std::uint32_t>(envelope.number.value()), envelope, !envelope.relay.nodes.empty());
}

void PacketWriter::add_flit(std::uint64_t fields) {
    prefix_.push_back({static_cast<std::uint32_t>(fields)});
}

void PacketWriter::add_header(std::uint32_t destination_field, const Envelope& envelope, bool relayed) {
    add_flit(layout::header_destination(destination_field) | layout::header_source(envelope.source) |
             layout::header_padded(payload_.size() % flit_bytes() != 0) | layout::header_relayed(relayed));
    if (!relayed) return;

    const Relay& relay = envelope.relay;
    add_flit(layout::relay_number(envelope.number.value()) | layout::relay_count(relay.nodes.size()) |
             layout::relay_slice_axis(relay.slice_axis.value_or(no_slice_axis)));
    const auto list = std::as_bytes(std::span(relay.nodes));
    const std::size_t start = prefix_.size();
    prefix_.resize(start + flits_for(list.size()));
    std::ranges::copy(list, std::as_writable_bytes(std::span(prefix_.data(), prefix_.size()).subspan(start)).begin());
}

Flit PacketWriter::next() {
    Flit flit{.multicast = multicast_, .in_q = in_q_};
    if (next_prefix_flit_ < prefix_.size()) {
        flit.data = prefix_[next_prefix_flit_++];
    } else if (payload_.size() >= flit_bytes()) {
        std::memcpy(flit.data.data(), payload_.data(), flit_bytes());
        payload_ = payload_.subspan(flit_bytes());
    } else {
        const auto bytes = std::as_writable_bytes(std::span(flit.data));
        std::ranges::copy(payload_, bytes.begin());
        bytes.back() = static_cast<std::byte>(flit_bytes() - payload_.size());
        payload_ = {};
    }
    flit.tail = payload_.empty() && next_prefix_flit_ == prefix_.size();
    return flit;
}

void PacketReader::add(const FlitData& data) {
    constexpr std::size_t first_capacity = 64;
    if (!header_) {
        header_ = data[0];
        return;
    }
    if (body_.empty()) body_.reserve(first_capacity);
    const auto bytes = std::as_bytes(std::span(data));
    body_.insert(body_.end(), bytes.begin(), bytes.end());
}

std::optional<Packet> PacketReader::take(bool multicast) {
    const std::uint32_t header = std::exchange(header_, std::nullopt).value();
    Packet packet{{.source = static_cast<Node>(layout::header_source.of(header))}, std::exchange(body_, {})};
    if (multicast) {
        packet.envelope.number = static_cast<MessageNumber>(layout::header_destination.of(header));
    }
    if (layout::header_relayed.of(header) != 0 && !read_relay(packet)) return std::nullopt;
    if (layout::header_padded.of(header) != 0) {
        const auto unused = packet.payload.empty() ? 0 : static_cast<std::size_t>(packet.payload.back());
        if (unused == 0 || unused >= flit_bytes()) return std::nullopt;
        packet.payload.resize(packet.payload.size() - unused);
    }
    return packet;
}

}  // namespace ouro
