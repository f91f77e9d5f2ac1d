#pragma once

#include <algorithm>
#include <systemc>

#include "nic/torus_network.hpp"

namespace ouro {

/// An event that is set by the cycle. The earliest setting wins.
class Alarm {
public:
    explicit Alarm(const TorusNetwork& network) : period_(network.duration(1).value()) {}

    /// Rings at once for a cycle that has begun, and never for one past the last.
    void set(Cycle cycle) {
        if (cycle > last_cycle) return;
        const auto now = sc_core::sc_time_stamp().value();
        event_.notify(sc_core::sc_time::from_value(std::max(cycle * period_, now) - now));
    }
    void cancel() { event_.cancel(); }
    [[nodiscard]] const sc_core::sc_event& event() const { return event_; }

private:
    sc_dt::uint64 period_;
    sc_core::sc_event event_;
};

}  // namespace ouro
