#pragma once

#include <numeric>

#include "bench/stall_checker.hpp"
#include "fabric/fabric_options.hpp"

namespace ouro::tb {

/// Holds a router to its rules of arbitration: of the flits that are ready, those move whose turn it is, and no others.
/// So no flit waits for nothing, and a free hop takes `hop_cycles`. It follows ages, bursts and turns from the
/// ports alone.
class Referee {
public:
    Referee(const Scoreboard& scoreboard, const RtlRouting& routing, const Ports& ports, int hop_cycles)
        : scoreboard_(scoreboard), routing_(routing), ports_(ports), chooses_ahead_(hop_cycles > min_hop_cycles) {}

    /// After each edge, while the scoreboard still holds the flits that moved. Throws RunFailure.
    void check(const Inputs& inputs, const Fronts& fronts, const Moves& moves);
    [[nodiscard]] const ByPort<unsigned>& withheld() const { return withheld_; }

private:
    static constexpr int none = -1;

    /// First to last. A reset puts the highest number first.
    struct Order {
        static_assert(max_vcs >= max_ports);
        std::array<int, max_vcs> members;

        Order() { std::iota(members.rbegin(), members.rend(), 0); }
        void to_back(unsigned chosen) {
            if (chosen == 0) return;
            std::stable_partition(members.begin(), members.end(), [&](int member) { return !has(chosen, member); });
        }
    };

    struct Input {
        Order order;
        std::array<int, max_vcs> ages{};
        int oldest = 0;       ///< Of its flits in the last cycle.
        unsigned renews = 0;  ///< A bit for the VC whose packet has just had its turn.
        // If it chooses a cycle ahead.
        int chosen = none;
        unsigned unfailed = ~0U;  ///< VCs that could move whenever a choice failed, since a flit last left.
    };

    struct Injector {
        int age = 0;
        bool is_in_packet = false;
        int sent = 0;          ///< Flits of this sample.
        int ticks = 0;         ///< At which it held a flit, in this sample.
        int recent_ticks = 0;  ///< The more of this sample's and the last one's.
    };

    enum class Phase : std::uint8_t { looking, reserved, served };

    /// An output's rivals are the inputs, with its own injection port in the place of the input of its number.
    struct Output {
        Order order;
        unsigned heads_barred = 0;
        unsigned bodies_barred = 0;
        unsigned classes_barred = 0;
        int turn_class = 0;
        std::array<int, class_count> turn_rivals{};  ///< By class.
        Phase phase = Phase::looking;
        unsigned parked_escapes = 0;
        int head_sender = none;  ///< The rival whose head is on the link,
        int head_vc = 0;         ///< the VC that it took,
        int head_class = 0;      ///< and its class.
    };

    /// A rival's front flit, for one output.
    struct Bid {
        int rival;
        int queue;
    };

    [[nodiscard]] bool is_barred(int port, int queue) const;
    [[nodiscard]] unsigned unbarred(int port, unsigned ready) const;
    [[nodiscard]] int first_of(int port, unsigned vcs) const;
    [[nodiscard]] int offer_of(int port, unsigned ready) const;
    [[nodiscard]] std::optional<Bid> winner_of(int output, const ByPort<int>& offers, const Fronts& fronts) const;
    [[nodiscard]] int aged(int age) const;
    void check_link(int output, const Bid& winner) const;

    [[nodiscard]] bool opens_a_class(unsigned free_before, unsigned free_after) const;
    void advance_output(int port, const std::optional<Bid>& winner, const Fronts& fronts);
    [[nodiscard]] bool scan_finds(int port, const Fronts& fronts) const;
    void advance_turn(int port, const Fronts& fronts, bool has_vc);
    void advance_choice(int port, const Fronts& fronts, unsigned moved);
    void advance_input(int port, unsigned moved);
    void advance_injector(int port, bool moved, bool was_ready);

    const Scoreboard& scoreboard_;
    const RtlRouting& routing_;
    const Ports& ports_;
    bool chooses_ahead_;
    int cycles_ = 0;  ///< In which the router held a flit, since the last tick.
    bool ticks_ = false;
    int past_ticks_ = 0;
    ByPort<unsigned> withheld_{};
    ByPort<Input> inputs_;
    ByPort<Injector> injectors_;
    ByPort<Output> outputs_;
};

}  // namespace ouro::tb
