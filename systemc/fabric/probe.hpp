#pragma once

#include <bit>
#include <cstdint>
#include <span>

#include "fabric/fabric_observer.hpp"
#include "fabric/layout.hpp"

namespace ouro {

inline constexpr int probe_words = layout::port_probe_bits / 64;
inline constexpr int queues_per_probe_word = 64 / layout::probe_bits;
static_assert(layout::port_probe_bits % 64 == 0 && 64 % layout::probe_bits == 0, "no probe_t may straddle words");

/// One word of a port's `probe_o`.
struct PortProbe {
    std::uint64_t word;
    Node node;
    Port port;
    std::uint8_t first_queue;

    /// Word `index` of the node's whole `probe_o`.
    static PortProbe of(std::uint64_t word, Node node, int index) {
        return {word, node, static_cast<Port>(index / probe_words),
                static_cast<std::uint8_t>(index % probe_words * queues_per_probe_word)};
    }
};

/// A port's queues: the buffer of each VC that arrives there, then its injection port.
inline constexpr int injection_queue = max_vcs;
/// The first queue's bits of a probe.
inline constexpr std::uint64_t queue_mask = (1U << layout::probe_bits) - 1;

/// What a probe says of the flit at the front of one queue. Unlike a FrontFlit, it costs only what is asked of it.
class ProbedFlit {
public:
    ProbedFlit(const Torus& torus, const PortProbe& probe, int place)
        : torus_(torus),
          bits_(probe.word >> (place * layout::probe_bits)),
          node_(probe.node),
          port_(probe.port),
          queue_(probe.first_queue + place) {}

    [[nodiscard]] Node node() const { return node_; }
    [[nodiscard]] Port port() const { return port_; }
    [[nodiscard]] int queue() const { return queue_; }

    [[nodiscard]] bool moved() const { return layout::probe_state.of(bits_) == layout::state_moved; }
    /// Unless it moved.
    [[nodiscard]] Stall stall() const {
        const int state = layout::probe_state.of(bits_);
        if (state == layout::state_no_credit) return Stall::no_credit;
        if (state == layout::state_channel_held) return Stall::channel_held;
        return state == layout::state_receiver ? Stall::receiver : Stall::arbitration;
    }

    [[nodiscard]] bool is_head() const { return (bits_ & layout::probe_head.mask) != 0; }
    [[nodiscard]] bool is_tail() const { return (bits_ & layout::probe_tail.mask) != 0; }
    [[nodiscard]] bool is_delivered() const { return (bits_ & layout::probe_deliver.mask) != 0; }
    [[nodiscard]] bool has_arrived() const { return queue_ != injection_queue; }
    [[nodiscard]] bool goes_on() const { return (bits_ & layout::probe_forward.mask) != 0; }

    /// All that the probe says but the state: equal for two flits that go the same way.
    [[nodiscard]] std::uint32_t route() const { return bits_ & (queue_mask & ~layout::probe_state.mask); }

    [[nodiscard]] VcClass vc_class() const { return static_cast<VcClass>(layout::probe_class.of(bits_)); }

    /// If it has arrived.
    [[nodiscard]] Channel arrived() const {
        return {torus_.neighbour(node_, port_), opposite(port_), static_cast<Vc>(queue_)};
    }
    /// If it goes on.
    [[nodiscard]] Channel onward() const {
        return {node_, static_cast<Port>(layout::probe_port.of(bits_)), static_cast<Vc>(layout::probe_vc.of(bits_))};
    }

    [[nodiscard]] FrontFlit decoded() const {
        FrontFlit flit{
            .node = node_, .vc_class = vc_class(), .delivered = is_delivered(), .head = is_head(), .tail = is_tail()};
        if (has_arrived()) flit.arrived = arrived();
        if (goes_on()) flit.onward = onward();
        return flit;
    }

private:
    const Torus& torus_;
    std::uint64_t bits_;
    Node node_;
    Port port_;
    int queue_;
};

/// The probes of one cycle, by node and port.
struct Probes {
    const Torus& torus;
    Cycle cycle;
    std::span<const PortProbe> ports;

    /// Visits a ProbedFlit for each queue that holds a flit. The probe of any other is all zeros.
    void for_each_flit(const auto& visit) const {
        static_assert(layout::state_empty == 0);
        for (const PortProbe& probe : ports) {
            for (std::uint64_t rest = probe.word; rest != 0;) {
                const int place = static_cast<unsigned>(std::countr_zero(rest)) / layout::probe_bits;
                rest &= ~queue_mask << (place * layout::probe_bits);
                visit(ProbedFlit(torus, probe, place));
            }
        }
    }
};

}  // namespace ouro
