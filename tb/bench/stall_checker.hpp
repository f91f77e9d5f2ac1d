#pragma once

#include "bench/scoreboard.hpp"

namespace ouro::tb {

/// Holds a router to its promises about waiting: a flit stays only for a reason, the probe names a true one, and
/// whoever loses an arbitration goes before the winner's next turn. With that, a free hop takes two cycles.
class StallChecker {
public:
    /// What the router was given before a clock edge.
    struct Inputs {
        std::uint32_t tap_ready;     ///< Of the cycle before.
        std::uint32_t inject_ready;  ///< Its own output, in that cycle.
        bool probing;
    };

    StallChecker(const Scoreboard& scoreboard, const Ports& ports) : scoreboard_(scoreboard), ports_(ports) {}

    /// After the edge, while the scoreboard still holds the flits that moved. Throws RunFailure.
    void check(const Inputs& inputs, const Moves& moves);

private:
    /// Rivals that have won while a queue's front flit was ready.
    struct Losses {
        unsigned vcs = 0;
        unsigned inputs = 0;
    };

    /// A bit for each state of the probe that names a true obstacle.
    [[nodiscard]] unsigned obstacles(const Held& held, bool receiver_is_ready) const;
    void check_probe(int port, int queue, unsigned true_states) const;
    void check_arbitration(int port, unsigned ready, const Moves& moves);
    void lose(int port, int queue, unsigned& losses, unsigned winner) const;

    const Scoreboard& scoreboard_;
    const Ports& ports_;
    ByPort<std::array<Losses, queues_per_port>> losses_{};
};

}  // namespace ouro::tb
