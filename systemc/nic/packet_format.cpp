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

std::uint64_t tag_of(const Envelope& envelope) {
    return static_cast<std::uint64_t>(envelope.number.value()) | layout::piece_more(envelope.more) |
           layout::piece_acknowledger(envelope.acknowledger);
}

void read_tag(std::uint32_t tag, Envelope& envelope) {
    envelope.number = static_cast<MessageNumber>(layout::piece_number.of(tag));
    envelope.more = layout::piece_more.of(tag) != 0;
    envelope.acknowledger = static_cast<Node>(layout::piece_acknowledger.of(tag));
}

std::vector<Node> nodes_in_mask(std::span<const std::byte> mask) {
    std::vector<Node> nodes;
    for (std::size_t bit = 0; bit < 8 * mask.size(); ++bit) {
        if ((mask[bit / 8] >> bit % 8 & std::byte{1}) != std::byte{}) nodes.push_back(static_cast<Node>(bit));
    }
    return nodes;
}

/// Moves the relay list from the front of the packet's payload into its envelope.
bool read_relay(Packet& packet, bool multicast) {
    std::vector<std::byte>& body = packet.payload;
    if (body.size() < flit_bytes()) return false;
    std::uint32_t fields = 0;
    std::memcpy(&fields, body.data(), sizeof fields);
    const std::size_t count = layout::relay_count.of(fields);
    const std::size_t length = (1 + flits_for(count * sizeof(Node))) * flit_bytes();
    if (body.size() < length) return false;

    Relay& relay = packet.envelope.relay;
    const std::uint32_t tag = layout::relay_tag.of(fields);
    const int axis = layout::relay_slice_axis.of(fields);
    if (!multicast) read_tag(tag, packet.envelope);
    if (multicast && layout::grid_is_grid.of(tag) != 0) {
        relay.grid = {axis, layout::grid_reversed.of(tag) != 0, layout::grid_everyone.of(tag) != 0};
    } else if (axis != no_slice_axis) {
        relay.slice_axis = axis;
    }

    const auto list = std::span(body).subspan(flit_bytes(), count * sizeof(Node));
    if (relay.grid && layout::grid_masked.of(tag) != 0) {
        relay.nodes = nodes_in_mask(list);
    } else {
        relay.nodes.resize(count);
        std::ranges::copy(list, std::as_writable_bytes(std::span(relay.nodes)).begin());
    }
    body.erase(body.begin(), body.begin() + static_cast<std::ptrdiff_t>(length));
    return true;
}

}  // namespace

PacketWriter::PacketWriter(const Torus& torus, Node destination, const Envelope& envelope,
                           std::span<const std::byte> payload)
    : payload_(payload) {
    // A unicast's header has no room for a number, so one that has a number takes a relay flit even with no list.
    add_header(pack_axes(torus.coordinates(destination)), envelope.source, envelope.number.has_value());
    if (envelope.number) add_relay(torus, envelope.relay, tag_of(envelope));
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
    add_header(tag_of(envelope), envelope.source, !envelope.relay.is_empty());
    if (!envelope.relay.is_empty()) add_relay(torus, envelope.relay, 0);
}

/// A relayed unicast without its relay flit means nothing else.
PacketWriter::PacketWriter(const Torus& torus, Node source, Acknowledgement acknowledgement) {
    add_header(pack_axes(torus.coordinates(source)), static_cast<Node>(acknowledgement.number), true);
}

void PacketWriter::add_flit(std::uint64_t fields) {
    prefix_.push_back({static_cast<std::uint32_t>(fields)});
}

void PacketWriter::add_header(std::uint64_t destination_field, Node source, bool relayed) {
    add_flit(layout::header_destination(destination_field) | layout::header_source(source) |
             layout::header_padded(payload_.size() % flit_bytes() != 0) | layout::header_relayed(relayed));
}

void PacketWriter::add_relay(const Torus& torus, const Relay& relay, std::uint64_t tag) {
    constexpr int word_bits = 16;
    std::vector<std::uint16_t> words;
    const std::size_t mask_words = (torus.node_count() + word_bits - 1) / word_bits;
    const bool masked = relay.grid && mask_words < relay.nodes.size();
    if (masked) words.resize(mask_words);
    for (const Node node : relay.nodes) {
        if (masked) {
            words[number(node) / word_bits] |= static_cast<std::uint16_t>(1U << number(node) % word_bits);
        } else {
            words.push_back(static_cast<std::uint16_t>(node));
        }
    }
    if (relay.grid) {
        tag = layout::grid_is_grid(true) | layout::grid_reversed(relay.grid->reversed) |
              layout::grid_everyone(relay.grid->everyone) | layout::grid_masked(masked);
    }
    add_flit(layout::relay_tag(tag) | layout::relay_count(words.size()) |
             layout::relay_slice_axis(relay.grid ? relay.grid->axes_done : relay.slice_axis.value_or(no_slice_axis)));

    const auto list = std::as_bytes(std::span(words));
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

std::variant<std::optional<Packet>, Acknowledgement> PacketReader::take(bool multicast) {
    const std::uint32_t header = std::exchange(header_, std::nullopt).value();
    const bool relayed = layout::header_relayed.of(header) != 0;
    if (relayed && body_.empty() && !multicast) {
        return Acknowledgement{static_cast<MessageNumber>(layout::header_source.of(header))};
    }
    Packet packet{{.source = static_cast<Node>(layout::header_source.of(header))}, std::exchange(body_, {})};
    if (multicast) read_tag(layout::header_destination.of(header), packet.envelope);
    if (relayed && !read_relay(packet, multicast)) return std::nullopt;
    if (layout::header_padded.of(header) != 0) {
        const auto unused = packet.payload.empty() ? 0 : static_cast<std::size_t>(packet.payload.back());
        if (unused == 0 || unused >= flit_bytes()) return std::nullopt;
        packet.payload.resize(packet.payload.size() - unused);
    }
    return packet;
}

}  // namespace ouro
