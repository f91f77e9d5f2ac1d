#include "board/board.hpp"

#include <fmt/format.h>

#include <utility>

#include "fabric/bit_field.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace ouro {
namespace {

constexpr int board_protocol = 2;
constexpr int max_board_nodes = 16;

constexpr BitField bits(int high, int low) {
    return {~std::uint64_t{0} >> (63 - high + low) << low};
}

// The fields of a frame's data.
constexpr BitField identity_protocol = bits(63, 56);
constexpr std::array identity_sides{bits(39, 32), bits(47, 40), bits(55, 48)};
constexpr BitField identity_flit_bytes = bits(31, 24);
constexpr BitField identity_vc_depth = bits(23, 16);
constexpr BitField identity_vcs = bits(15, 13);
constexpr BitField identity_two_orders = bits(12, 12);
constexpr BitField identity_hop_cycles = bits(11, 10);
constexpr BitField identity_max_beats = bits(9, 0);
constexpr BitField row_cycle = bits(63, 32);
constexpr BitField row_bytes = bits(30, 16);
constexpr BitField message_multicast = bits(31, 31);
constexpr BitField message_to = bits(15, 0);
constexpr BitField delivery_corrupt = bits(31, 31);
constexpr BitField delivery_multicast = bits(15, 15);
constexpr BitField delivery_source = bits(14, 8);
constexpr BitField delivery_tag = bits(7, 0);
constexpr BitField status_dropped = bits(31, 31);
constexpr BitField status_overflowed = bits(30, 30);
constexpr BitField status_messages = bits(29, 20);
constexpr BitField status_sent = bits(19, 10);
constexpr BitField status_deliveries = bits(9, 0);

int number_in(BitField field, std::uint64_t data) {
    return static_cast<int>(field.of(data));
}

BoardIdentity identity_of(std::uint64_t data, const std::string& device) {
    const auto side = [&](int axis) { return number_in(identity_sides[axis], data); };
    std::vector<int> sides{side(0), side(1), side(2)};
    if (number_in(identity_protocol, data) != board_protocol) {
        throw BadInput(fmt::format("the board on {} speaks protocol {}, not {}: load one from this scripts/synth",
                                   device, identity_protocol.of(data), board_protocol));
    }
    if (const int nodes = sides[0] * sides[1] * sides[2]; nodes > max_board_nodes) {
        throw BadInput(fmt::format("the board on {} has {} nodes; at most {} work", device, nodes, max_board_nodes));
    }
    while (sides.size() > 1 && sides.back() == 1) sides.pop_back();
    return {Torus(sides),
            number_in(identity_flit_bytes, data),
            number_in(identity_vc_depth, data),
            number_in(identity_max_beats, data),
            number_in(identity_vcs, data),
            identity_two_orders.of(data) != 0 ? Routing::two_order : Routing::dimension_order,
            number_in(identity_hop_cycles, data)};
}

}  // namespace

Board::Board(const std::filesystem::path& device, std::chrono::seconds patience)
    : line_(device), patience_(patience), identity_(greet()) {}

/// The board may still be answering another host, or have half a frame from it. None of that counts.
BoardIdentity Board::greet() {
    line_.write(encode({FrameKind::hello}));
    const auto deadline = SerialLine::Clock::now() + patience_;
    while (const auto frame = next_frame(deadline)) {
        if (frame->kind == FrameKind::corrupt) saw_corruption_ = true;
        if (frame->kind != FrameKind::hello) continue;
        if (frame->data == 0) throw RunFailure(line_.name() + " only echoes what it is sent: it is no Ouro board");
        saw_corruption_ = false;
        return identity_of(frame->data, line_.name());
    }
    if (saw_corruption_ || !partial_frame_.empty()) {
        throw RunFailure(fmt::format("only corrupt frames pass on {}: is Ouro's bitstream loaded?", line_.name()));
    }
    throw RunFailure(fmt::format("no answer on {} in {} s: is the board on, with Ouro's bitstream loaded?",
                                 line_.name(), patience_.count()));
}

std::optional<Frame> Board::next_frame(SerialLine::Clock::time_point deadline) {
    while (const auto byte = line_.read(deadline)) {
        if (starts_frame(*byte) != partial_frame_.empty()) {
            saw_corruption_ = true;
            partial_frame_.clear();
            if (!starts_frame(*byte)) continue;
        }
        partial_frame_.push_back(*byte);
        if (partial_frame_.size() < frame_bytes) continue;
        if (const auto frame = decode(std::exchange(partial_frame_, {}))) return frame;
        saw_corruption_ = true;
    }
    return std::nullopt;
}

std::vector<std::uint64_t> Board::ask(const Frame& request, int replies) {
    std::vector<std::uint64_t> data;
    if (replies > 0) line_.write(encode(request));
    while (std::ssize(data) < replies) {
        const auto reply = next_frame(SerialLine::Clock::now() + patience_);
        if (saw_corruption_ || !partial_frame_.empty()) throw RunFailure("a corrupt frame came from " + line_.name());
        if (!reply) throw RunFailure(fmt::format("the board on {} has stopped answering", line_.name()));
        if (reply->kind == FrameKind::corrupt) {
            throw RunFailure(fmt::format("a corrupt frame reached the board on {}", line_.name()));
        }
        if (reply->kind != request.kind || reply->node != request.node || reply->row != std::ssize(data)) {
            throw RunFailure(fmt::format("a frame from {} is missing or out of turn", line_.name()));
        }
        data.push_back(reply->data);
    }
    return data;
}

void Board::load(Node node, const std::vector<BoardMessage>& messages) {
    // Asking now and then finds a bad frame early, and keeps the wait for an answer short.
    constexpr int between_checks = 16;
    int loaded = 0;
    for (const BoardMessage& message : messages) {
        const bool multicast = message.destinations.size() > 1;
        unsigned to = 0;
        for (const Node destination : message.destinations) {
            to |= multicast ? 1U << number(destination) : number(destination);
        }
        const auto data =
            row_cycle(message.cycle) | message_multicast(multicast) | row_bytes(message.bytes) | message_to(to);
        line_.write(encode({FrameKind::append, number(node), 0, data}));
        ++loaded;
        if ((loaded % between_checks == 0 || loaded == std::ssize(messages)) && status(node).messages != loaded) {
            throw RunFailure(fmt::format("a frame to {} was lost", line_.name()));
        }
    }
}

void Board::generate(int messages_per_node, std::uint32_t seed) {
    ask({FrameKind::generate, 0, messages_per_node - 1, seed});
    for (const Node node : identity_.torus.nodes()) {
        if (const int made = status(node).messages; made != messages_per_node) {
            throw RunFailure(fmt::format("node {} of the board made {}, not {}", number(node), counted(made, "message"),
                                         messages_per_node));
        }
    }
}

void Board::start() {
    ask({FrameKind::start});
}

NodeStatus Board::status(Node node) {
    const auto data = ask({FrameKind::status, number(node)}).front();
    return {row_cycle.of(data),
            number_in(status_messages, data),
            number_in(status_sent, data),
            number_in(status_deliveries, data),
            status_overflowed.of(data) != 0,
            status_dropped.of(data) != 0};
}

std::vector<BoardDelivery> Board::deliveries(Node node) {
    const int count = status(node).deliveries;
    std::vector<BoardDelivery> rows;
    for (const auto data : ask({FrameKind::deliveries, number(node), count - 1}, count)) {
        rows.push_back({row_cycle.of(data), static_cast<Node>(delivery_source.of(data)), row_bytes.of(data),
                        delivery_multicast.of(data) != 0, number_in(delivery_tag, data),
                        delivery_corrupt.of(data) != 0});
    }
    return rows;
}

}  // namespace ouro
