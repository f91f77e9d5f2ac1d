#pragma once

#include "bench/packet.hpp"
#include "bench/ports.hpp"
#include "models/rtl_routing.hpp"
#include "support/fifo.hpp"

namespace ouro::tb {

/// A port's queues are the VCs of its input and, after them, its injection port.
inline constexpr int injector = vc_count;
inline constexpr int queues_per_port = vc_count + 1;

/// A flit inside a router, and what must become of it.
struct Held {
    Token token;  ///< As it will leave.
    std::optional<Channel> onward;
    bool delivered;
};

/// What a router did at one clock edge, as its credits and links show.
struct Moves {
    ByPort<unsigned> queues{};  ///< A bit for each queue that gave up its front flit.
    ByPort<int> source{};       ///< Of an output that sent: the input port, or its own number for its injector.
    unsigned outputs = 0;       ///< A bit for each that sent.
};

/// Accounts for every flit and credit of one router, from its ports alone. It never says when a flit moves.
///
/// Each flit that enters must leave once, unchanged, in its queue's order, on its route and within its credits, and
/// nothing else may leave. A breach throws RunFailure.
class Scoreboard {
public:
    Scoreboard(const Torus& torus, const RtlRouting& routing, Node node, const Ports& ports, int credits);

    // After each clock edge, in this order.
    [[nodiscard]] Moves read_moves() const;
    /// Hands the token of each flit that is forwarded to `sent`.
    void check_outputs(const Moves& moves, ByPort<Token>& sent);
    void note_link(int port, std::uint8_t control, Token&& token);
    void note_injection(int port, Token&& token);

    [[nodiscard]] const Held* front(int port, int queue) const {
        return queues_[port][queue].empty() ? nullptr : &queues_[port][queue][0];
    }
    [[nodiscard]] bool has_credit(const Channel& onward) const { return output(onward).credits > 0; }
    /// Between a packet's head and its tail.
    [[nodiscard]] bool is_taken(const Channel& onward) const { return output(onward).owner != nullptr; }
    [[nodiscard]] bool is_empty() const { return flits_ == 0; }

    [[noreturn]] void fail(int port, int queue, const std::string& what) const;

private:
    struct Output {
        int credits;
        const Packet* owner = nullptr;
    };
    struct Route {
        std::optional<Channel> onward;
        bool serves = false;
    };

    [[nodiscard]] const Output& output(const Channel& onward) const {
        return outputs_[number(onward.port)][number(onward.vc)];
    }
    [[nodiscard]] Route route(const Channel& arrived, const Token& token) const;
    void check_tap(int port, int vc, const Held& held) const;
    void check_link(int port, int queue, const Held& held);

    const Torus& torus_;
    const RtlRouting& routing_;
    Node node_;
    const Ports& ports_;
    int flits_ = 0;
    ByPort<std::array<Fifo<Held>, queues_per_port>> queues_;
    ByPort<std::array<Route, vc_count>> arriving_;  ///< Of the packet that each input VC is receiving.
    ByPort<std::array<Output, vc_count>> outputs_;
};

}  // namespace ouro::tb
