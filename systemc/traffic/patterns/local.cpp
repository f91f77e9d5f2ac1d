#include "traffic/pattern.hpp"

namespace ouro {
namespace {

Pattern local(const Torus& torus, const PatternOptions& options) {
    const auto split = split_by_distance(torus, options.local_radius, options.local_fraction);
    return [torus, split, fraction = options.local_fraction](Node source, Random& random) {
        const Node offset = any_of(random.chance(fraction) ? split.near : split.far, random);
        return shifted(torus, source, torus.coordinates(offset));
    };
}

const PatternRegistration local_registration("local", local);

}  // namespace
}  // namespace ouro
