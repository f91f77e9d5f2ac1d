#pragma once

#include <optional>

#include "support/cycle.hpp"
#include "traffic/random.hpp"

namespace ouro {

/// The cycles at which one stream creates its messages. They do not depend on when it gets to send them, so a
/// backlog takes no memory.
class Arrivals {
public:
    /// `load` is in flits per cycle. Without `burst`, every cycle has the same chance. With it the source is on, at a
    /// flit per cycle, for that many packets on average, and then off for as long as the load leaves.
    Arrivals(double load, double mean_flits, std::optional<double> burst, Random random);

    [[nodiscard]] Cycle next() const { return next_; }
    /// Passes a message of so many flits.
    void advance(int flits) {
        next_ += is_bursty_ ? flits : 1;
        if (pause_chance_ == 1 || random_.chance(pause_chance_)) next_ += pause_.draw(random_);
    }

private:
    Random random_;
    Geometric pause_;
    double pause_chance_;
    bool is_bursty_;
    Cycle next_ = 0;
};

}  // namespace ouro
