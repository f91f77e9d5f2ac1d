#pragma once

#include "bench/packet.hpp"
#include "bench/ports.hpp"
#include "fabric/probe.hpp"
#include "models/rtl_routing.hpp"
#include "support/fifo.hpp"

namespace ouro::tb {

/// A port's queues are the VCs of its input and, after them, its injection port.
inline constexpr int queues_per_port = injection_queue + 1;

/// A flit inside a router, and what must become of it.
struct Held {
    Token token;  ///< As it will leave.
    bool forwarded;
    bool delivered;
};

/// A packet on its way through a router, from its head's arrival until its tail has left.
struct Passage {
    std::shared_ptr<const Packet> packet;  ///< Null while a queue has none.
    std::uint64_t arrival = 0;             ///< Counts the router's heads.
    VcClass arrived_in{};
    std::optional<Hop> onward;
    bool serves = false;          ///< This node is a destination.
    std::optional<Vc> onward_vc;  ///< Once its head has left.
    int flits_gone = 0;
};

/// What a router did at one clock edge, as its credits and links show.
struct Moves {
    ByPort<unsigned> queues{};  ///< A bit for each queue that gave up its front flit.
    unsigned outputs = 0;       ///< A bit for each that sent.
};

/// Accounts for every flit and credit of one router, from its ports alone. It never says when a flit moves.
///
/// Each flit that enters must leave once, unchanged, in its packet's order, on its route and within its credits, and
/// nothing else may leave. Packets that must stay in order do. A breach throws RunFailure.
class Scoreboard {
public:
    Scoreboard(const Torus& torus, const RtlRouting& routing, Node node, const Ports& ports, int credits);

    // After each clock edge, in this order.
    [[nodiscard]] Moves read_moves() const;
    /// Hands the token of each flit that is forwarded to `sent`.
    void check_outputs(const Moves& moves, ByPort<Token>& sent);
    void note_link(int port, std::uint64_t control, Token&& token);
    void note_injection(int port, Token&& token);

    [[nodiscard]] const Held* front(int port, int queue) const {
        return queues_[port][queue].empty() ? nullptr : &queues_[port][queue][0];
    }
    [[nodiscard]] std::size_t flits_in(int port, int queue) const { return queues_[port][queue].size(); }
    [[nodiscard]] const Passage& passage(int port, int queue) const { return passages_[port][queue]; }
    /// Whether a packet that came to this input before that of `vc`, and is still passing, fits the predicate.
    [[nodiscard]] bool follows(int port, int vc, const auto& fits) const {
        const auto vcs = std::span(passages_[port]).first(max_vcs);
        return std::ranges::any_of(
            vcs, [&](const Passage& other) { return other.packet && other.arrival < vcs[vc].arrival && fits(other); });
    }

    [[nodiscard]] bool has_credit(Port port, Vc vc) const { return outputs_[number(port)][number(vc)].credits > 0; }
    /// A bit for each VC of an output that no packet is in: now, or once the credit in a `link_t` has arrived.
    [[nodiscard]] unsigned empty_vcs(Port port, std::uint64_t arriving = 0) const;
    /// Those of them that belong to the hop's class.
    [[nodiscard]] unsigned free_vcs(const Hop& hop) const {
        return empty_vcs(hop.port) & routing_.vcs_of(hop.vc_class);
    }
    [[nodiscard]] bool is_empty() const { return flits_ == 0; }

    [[noreturn]] void fail(int port, int queue, const std::string& what) const;

private:
    struct Output {
        int credits;
        bool is_in_packet = false;
    };

    [[nodiscard]] Passage route(const Hop& arrived, const Token& token);
    void check_tap(int port, int vc, const Held& held) const;
    void check_link(int port, int queue, const Token& token);
    void check_head(int port, int queue, Vc onward_vc) const;

    const Torus& torus_;
    const RtlRouting& routing_;
    Node node_;
    const Ports& ports_;
    int credits_;
    int flits_ = 0;
    std::uint64_t heads_ = 0;
    ByPort<std::array<Fifo<Held>, queues_per_port>> queues_;
    ByPort<std::array<Passage, queues_per_port>> passages_;
    ByPort<std::array<Output, max_vcs>> outputs_;
};

}  // namespace ouro::tb
