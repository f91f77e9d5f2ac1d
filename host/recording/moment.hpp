#pragma once

#include "formats/causes.hpp"

namespace ouro {

/// A cycle of the recorded run, and what would decide that cycle on any other network.
struct Moment {
    Cycle cycle = 0;
    Causes causes;

    static Moment of(Wait::Until event, MessageIndex row, Cycle cycle) { return {cycle, {0, {{row, event}}}}; }

    /// Work fills the time until `later`, and takes as long on any network.
    void work_until(Cycle later);
    /// Becomes the later of the two, whichever that is on another network.
    void wait_for(const Moment& other);
};

}  // namespace ouro
