#pragma once

#include <deque>
#include <optional>

#include "tops/rig.hpp"

// The two ends of a channel with valid and ready, as AXI4 and AXI4-Stream have them.

namespace ouro::tb {

/// A transfer's signals, in the order in which its channel names them.
using Transfer = std::vector<Bits>;

template <typename... Values>
Transfer transfer(const Values&... values) {
    return {Bits(values)...};
}

/// Decides in which cycles an end pauses: for runs of 1 to `longest`, in about `percent` of all runs.
struct Pace {
    int percent = 0;
    int longest = 1;

    /// Now and then one that never pauses, or nearly always does.
    static Pace random(Rig& rig, int longest);
    bool pauses(Rig& rig);

    int left = 0;
    bool is_paused = false;
};

class ChannelEnd {
public:
    /// The ports are `prefix` + "valid", "ready" and each of `names`.
    ChannelEnd(Rig& rig, int node, const std::string& prefix, const std::vector<std::string>& names);

    [[nodiscard]] bool is_valid() const { return valid_.is_high(); }
    [[nodiscard]] int width(int signal) const { return signals_[signal].width; }

    Pace pace;

protected:
    Rig& rig_;
    std::string name_;
    Signal valid_;
    Signal ready_;
    std::vector<Signal> signals_;
};

/// Offers its queue in order, with noise on the signals in between.
class Driver : public ChannelEnd {
public:
    using ChannelEnd::ChannelEnd;

    /// Whether the front of the queue is taken at this edge.
    bool sample();
    void drive();

    std::deque<Transfer> queue;

private:
    bool is_waiting_ = false;
};

/// Takes transfers, and checks that none changes or is withdrawn before that.
class Monitor : public ChannelEnd {
public:
    using ChannelEnd::ChannelEnd;

    std::optional<Transfer> sample();
    void drive(bool is_willing = true);

private:
    std::optional<Transfer> waiting_;
};

}  // namespace ouro::tb
