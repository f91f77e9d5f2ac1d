#include "traffic/pattern.hpp"

namespace ouro {
namespace {

Pattern uniform(const Torus& torus, const PatternOptions& /*options*/) {
    return [count = torus.node_count()](Node /*source*/, Random& random) {
        return static_cast<Node>(random.below(count));
    };
}

const PatternRegistration uniform_registration("uniform", uniform);

}  // namespace
}  // namespace ouro
