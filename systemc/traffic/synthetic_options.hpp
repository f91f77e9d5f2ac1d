#pragma once

#include <algorithm>
#include <optional>

#include "traffic/demand.hpp"
#include "traffic/message_mix.hpp"

namespace ouro {

/// Every message that a source creates is a request, which each of its destinations answers.
struct ClosedLoop {
    int reply_flits = 1;
    int outstanding = 8;       ///< A source pauses while so many of its requests lack a reply.
    Cycle service_cycles = 0;  ///< From a request's arrival to the creation of its reply.
};

struct SyntheticOptions {
    Demand demand;
    MessageMix mix;
    std::optional<double> burst;  ///< Mean packets in a burst; none for Bernoulli injection.
    std::optional<ClosedLoop> closed_loop;

    [[nodiscard]] int longest_flits() const {
        return std::max(mix.longest(), closed_loop ? closed_loop->reply_flits : 0);
    }
};

}  // namespace ouro
