#pragma once

#include <optional>
#include <vector>

#include "recording/moment.hpp"

namespace ouro {

/// Splits a rank's time into work, which takes as long on any network, and waiting for messages, which does not.
class RankClock {
public:
    /// Something that the rank waits for, and the cycles that it then spends on it.
    struct Need {
        Moment ready;
        Cycle cost;
        std::optional<Cycle> includes;  ///< `ready` already follows from what the rank had done by this cycle.
    };

    [[nodiscard]] const Moment& now() const { return now_; }
    void need(Need need) { needs_.push_back(std::move(need)); }
    /// A collective's step goes on by itself, so the rank needs it only when `need_steps` says so.
    void note_step(Need step) { steps_.push_back(std::move(step)); }
    void need_steps();
    /// By `cycle` the rank has all that it needed. It worked whenever it had not to wait for that.
    void reach(Cycle cycle);
    /// The NIC has taken a message from the rank just now, and that stands for all that came before.
    void hand_over(MessageIndex row) { now_ = Moment::of(Wait::Until::sent, row, now_.cycle); }

private:
    Moment now_;
    std::vector<Need> needs_;
    std::vector<Need> steps_;
};

}  // namespace ouro
