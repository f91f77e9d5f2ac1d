#include "nic/axis_limits.hpp"

#include <fmt/format.h>

#include "endpoint/endpoint.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace ouro {

void check_axis_limits(const NetworkOptions& options) {
    if (options.port_model != PortModel::axis) return;
    if (options.torus.node_count() > max_endpoint_nodes) {
        throw BadInput(fmt::format("the AXI4-Stream endpoint serves at most {} nodes; {} has {}", max_endpoint_nodes,
                                   options.torus.name(), with_commas(options.torus.node_count())));
    }
    if (options.plan != Plan::multipath) {
        throw BadInput(
            fmt::format("the AXI4-Stream endpoint has only the multipath plan, not {}", name_of(options.plan)));
    }
}

}  // namespace ouro
