#pragma once

#include <array>
#include <vector>

#include "fabric/fabric_options.hpp"
#include "fabric/wires.hpp"

namespace ouro {

/// Counts events on the wires that the routers drive.
class LinkCounter {
public:
    explicit LinkCounter(const Torus& torus) : last_data_(torus.node_count()) {}

    /// `wires.links` hold what the routers have just sent.
    void count(const Wires& wires);
    [[nodiscard]] const LinkEvents& events() const { return events_; }

private:
    std::vector<std::array<FlitData, max_ports>> last_data_;
    LinkEvents events_;
};

}  // namespace ouro
