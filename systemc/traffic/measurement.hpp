#pragma once

#include <cstdint>
#include <optional>
#include <systemc>
#include <vector>

#include "traffic/alarm.hpp"
#include "traffic/synthetic_traffic.hpp"

namespace ouro {

/// The cycles that are measured.
struct Window {
    Cycle warmup = 2000;
    Cycle cycles = 10'000;

    [[nodiscard]] Cycle end() const { return warmup + cycles; }
    [[nodiscard]] bool holds(Cycle cycle) const { return cycle >= warmup && cycle < end(); }
};

/// In flits per node per cycle.
struct Loads {
    double offered = 0;
    double accepted = 0;
    double least_accepted = 0;  ///< Of any source that has something to send.
};

/// Counts what synthetic traffic offers and what the network accepts during a window. Stops the traffic once every
/// message of the window has arrived, or the network has shown itself saturated.
class Measurement : public sc_core::sc_module, private NicObserver {
public:
    SC_HAS_PROCESS(Measurement);
    Measurement(const sc_core::sc_module_name& name, TorusNetwork& network, SyntheticTraffic& traffic, Window window);

    [[nodiscard]] bool saturated() const { return backlog_grows_; }
    [[nodiscard]] const Loads& loads() const { return loads_; }
    /// The end of the window or the last arrival, whichever is later.
    [[nodiscard]] Cycle cycles() const { return cycles_; }

private:
    [[nodiscard]] Cycle next_census() const;
    void take_census();
    void close_window();
    [[nodiscard]] bool window_has_arrived() const { return created_in_window_ == finished_of_window_; }
    void stop();
    void message_finished(Cycle cycle, const MessageRecord& message) override;

    TorusNetwork& network_;
    SyntheticTraffic& traffic_;
    Window window_;
    Alarm alarm_;
    /// At the window's start, middle and end, and then each time that the time since its start has doubled.
    std::vector<Census> censuses_;
    std::optional<std::uint64_t> created_in_window_;
    std::uint64_t finished_of_window_ = 0;
    Loads loads_;
    Cycle cycles_;
    bool backlog_grows_ = false;
    bool complete_ = false;
};

}  // namespace ouro
