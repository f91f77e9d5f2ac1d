#pragma once

#include "model/ring_rates.hpp"

namespace ouro {

/// The cycles that a message takes on an idle network.
double lone_latency(const ModelOptions& options, double hops);

/// The cycles that the mean message loses to the others; infinite if some queue cannot keep up.
double mean_delay(const ModelOptions& options, const std::vector<RingLink>& links, double load);

}  // namespace ouro
