#pragma once

#include <vector>

#include "mapping/demand.hpp"

// How long a program might take under a mapping. It serves only to rank mappings.
namespace ouro::mapping {

/// One way that a program may behave. A run's totals do not show who waits for whom.
struct Guess {
    double exposed_share = 0;   ///< Of the messages' time that computing does not hide: 1 in a stencil.
    double link_slowdown = 1;   ///< 2 if links work half of the time, as with a forward and a backward pass.
    bool is_one_chain = false;  ///< The run's time was a chain of ranks that wait for each other, however full a core.
    double serial_share = 0;    ///< Of the program that does one thing at a time.
};

/// Each is fitted to the run that was measured.
std::vector<Guess> guesses_about(const Profile& profile, const TrafficGraph& traffic);

/// By guess. `handicap` multiplies the time of every message between nodes.
std::vector<double> estimate_cycles(const Demand& demand, const std::vector<Guess>& guesses, double handicap = 1);

}  // namespace ouro::mapping
