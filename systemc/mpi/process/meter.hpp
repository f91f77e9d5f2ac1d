#pragma once

#include <array>
#include <csignal>
#include <cstdint>
#include <ctime>

#include "mpi/common/records.hpp"

namespace ouro::mpi {

/// It interrupts a program whose time is measured. Debuggers pass it on in silence, and `-pg` uses another.
inline constexpr int timer_signal = SIGVTALRM;

/// Adds up the work of the program's own code, in blocks, and makes it tick: by countdowns, or by a timer's signal.
class Meter {
public:
    /// Ticks come often enough for samples if `is_sampled`.
    void begin(Compute compute, bool is_sampled);

    /// What happens between these two is not the program's work.
    void pause();
    void resume();
    /// Needs `pause`.
    [[nodiscard]] std::uint64_t blocks() const;

    /// One that the assembler has put into the program has run out. Returns the blocks that this tick stands for.
    std::uint64_t refill(std::int64_t& countdown);
    /// The same for the timer's signal, which also comes while the program waits in a system call.
    std::uint64_t take_signal();

    /// Keeps the timer from waking a rank that is parked.
    void stop_timer();
    void restart_timer();

private:
    bool is_measured_ = false;
    std::array<std::int64_t*, 256> countdowns_{};  ///< One in each file that counts.
    std::size_t countdown_count_ = 0;
    std::int64_t granted_instructions_ = 0;

    std::int64_t nanoseconds_ = 0;
    std::int64_t last_signal_at_ = 0;
    std::int64_t resumed_at_ = 0;
    std::int64_t cost_of_reading_ = 0;
    timer_t timer_{};
    itimerspec timer_setting_{};
    bool has_wall_timer_ = false;
};

}  // namespace ouro::mpi
