#pragma once

#include <cstddef>

#include "nic/network_options.hpp"

namespace ouro {

/// With the `axis` port model, throws BadInput unless the endpoint can serve the torus, the plan and a message of
/// `bytes`.
void check_axis_limits(const NetworkOptions& options, std::size_t bytes = 0);

}  // namespace ouro
