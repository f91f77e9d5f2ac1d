#pragma once

#include <algorithm>
#include <cstdint>

#include "support/cycle.hpp"

namespace ouro::mpi {

/// Notices a rank that repeats a call with next to no work in between, as when it waits in a loop on a clock or a
/// test. Time may then pass in growing steps, or the host would spend minutes on a simulated second.
class SpinWatch {
public:
    /// A loop of more than `most_blocks` does real work, once its turns are over that by `slack` in all. Steps grow
    /// only after `patience` turns.
    SpinWatch(std::uint64_t most_blocks, std::uint64_t patience, std::uint64_t slack = 0)
        : most_blocks_(most_blocks), patience_(patience), slack_(slack) {}

    /// Takes the rank's running totals: of its blocks, and of all else that has happened to it.
    void turn(std::uint64_t blocks, std::uint64_t events) {
        turns_ = is_in_loop(blocks, events) ? turns_ + 1 : 0;
        excess_ = std::min(excess(blocks), slack_);
        blocks_ = blocks;
        events_ = events;
    }

    [[nodiscard]] bool is_in_loop(std::uint64_t blocks, std::uint64_t events) const {
        return excess(blocks) <= slack_ && events == events_;
    }
    [[nodiscard]] std::uint64_t turns() const { return turns_; }
    [[nodiscard]] bool is_spinning() const { return turns_ >= patience_; }
    [[nodiscard]] Cycle step() const { return is_spinning() ? (turns_ - patience_) / 64 : 0; }

private:
    [[nodiscard]] std::uint64_t excess(std::uint64_t blocks) const {
        return std::max(excess_ + blocks - blocks_, most_blocks_) - most_blocks_;
    }

    std::uint64_t most_blocks_;
    std::uint64_t patience_;
    std::uint64_t slack_;
    std::uint64_t excess_ = 0;
    std::uint64_t blocks_ = 0;
    std::uint64_t events_ = 0;
    std::uint64_t turns_ = 0;
};

}  // namespace ouro::mpi
