#include "traffic/pattern.hpp"

namespace ouro {
namespace {

Pattern hotspot(const Torus& torus, const PatternOptions& options) {
    return [options, count = torus.node_count()](Node /*source*/, Random& random) {
        const bool hot = random.chance(options.hotspot_fraction);
        return hot ? any_of(options.hotspots, random) : static_cast<Node>(random.below(count));
    };
}

const PatternRegistration hotspot_registration("hotspot", hotspot);

}  // namespace
}  // namespace ouro
