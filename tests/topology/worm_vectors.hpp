// The contents of data/worms.txt.
#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "topology/plan.hpp"
#include "topology/torus.hpp"

namespace ouro::test {

struct WormVector {
    std::string network;
    std::vector<int> destinations;
    std::vector<int> path;

    auto operator<=>(const WormVector&) const = default;
};

struct MulticastVector {
    /// Its line of the file, for messages.
    std::string text;
    Plan plan;
    Node source;
    std::vector<Node> destinations;
    std::vector<WormVector> worms;
};

struct TorusVectors {
    Torus torus;
    std::vector<int> labels;
    std::vector<MulticastVector> multicasts;
};

std::vector<TorusVectors> worm_vectors();

/// The planner's worms, with their paths by the routing function.
std::vector<WormVector> planned_worms(const Torus& torus, const MulticastVector& multicast);

std::ostream& operator<<(std::ostream& out, const WormVector& worm);

}  // namespace ouro::test
