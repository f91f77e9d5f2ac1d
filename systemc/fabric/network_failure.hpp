#pragma once

#include <string>
#include <utility>
#include <vector>

#include "support/cycle.hpp"
#include "support/errors.hpp"
#include "topology/torus.hpp"

namespace ouro {

/// A failure inside the network, with when and where to look for it in a waveform.
class NetworkFailure : public RunFailure {
public:
    NetworkFailure(const std::string& what, Cycle cycle, std::vector<Node> nodes)
        : RunFailure(what), cycle_(cycle), nodes_(std::move(nodes)) {}

    [[nodiscard]] Cycle cycle() const { return cycle_; }
    [[nodiscard]] const std::vector<Node>& nodes() const { return nodes_; }

private:
    Cycle cycle_;
    std::vector<Node> nodes_;
};

}  // namespace ouro
