#include "traffic/pattern.hpp"

namespace ouro {
namespace {

Pattern neighbor(const Torus& torus, const PatternOptions& /*options*/) {
    return permutation(torus, [&](Node source) { return shifted(torus, source, {1, 1, 1}); });
}

const PatternRegistration neighbor_registration("neighbor", neighbor);

}  // namespace
}  // namespace ouro
