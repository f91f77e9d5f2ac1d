#pragma once

#include "nic/network_options.hpp"

namespace ouro {

/// With the `axis` port model, throws BadInput unless the endpoint can serve the torus and the plan.
void check_axis_limits(const NetworkOptions& options);

}  // namespace ouro
