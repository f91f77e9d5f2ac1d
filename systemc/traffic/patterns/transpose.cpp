#include "support/errors.hpp"
#include "traffic/pattern.hpp"

namespace ouro {
namespace {

Pattern transpose(const Torus& torus, const PatternOptions& /*options*/) {
    if (torus.dimensions() != 2 || torus.side(0) != torus.side(1)) {
        throw BadInput("transpose traffic needs a square 2-D " + torus.kind() + ", not " + torus.name());
    }
    return permutation(torus, [&](Node source) {
        return torus.node_at({torus.coordinates(source)[1], torus.coordinates(source)[0], 0});
    });
}

const PatternRegistration transpose_registration("transpose", transpose);

}  // namespace
}  // namespace ouro
