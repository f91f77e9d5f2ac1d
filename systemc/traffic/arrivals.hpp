#pragma once

#include <cstdint>
#include <optional>

#include "support/cycle.hpp"
#include "traffic/random.hpp"

namespace ouro {

/// The cycles at which one source creates its messages. They do not depend on when it gets to send them, so a
/// backlog takes no memory.
class Arrivals {
public:
    /// `load` is in flits per cycle. Without `burst`, every cycle has the same chance. With it the source is on, at a
    /// flit per cycle, for that many packets on average, and then off for as long as the load leaves.
    Arrivals(double load, int packet_flits, std::optional<double> burst, Random random);

    [[nodiscard]] Cycle next() const { return next_; }
    /// How many `advance` has passed.
    [[nodiscard]] std::uint64_t count() const { return count_; }
    void advance() {
        ++count_;
        next_ += spacing_;
        if (pause_chance_ == 1 || random_.chance(pause_chance_)) next_ += pause_.draw(random_);
    }

private:
    Random random_;
    Geometric pause_;
    double pause_chance_;
    Cycle spacing_;
    Cycle next_ = 0;
    std::uint64_t count_ = 0;
};

}  // namespace ouro
