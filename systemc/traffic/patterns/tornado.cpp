#include "traffic/pattern.hpp"

namespace ouro {
namespace {

Pattern tornado(const Torus& torus, const PatternOptions& /*options*/) {
    const auto nearly_half = [&](int axis) { return (torus.side(axis) + 1) / 2 - 1; };
    const Coordinates by{nearly_half(0), nearly_half(1), nearly_half(2)};
    return permutation(torus, [&](Node source) { return shifted(torus, source, by); });
}

const PatternRegistration tornado_registration("tornado", tornado);

}  // namespace
}  // namespace ouro
