#include "traffic/pattern.hpp"

namespace ouro {
namespace {

Pattern bitrev(const Torus& torus, const PatternOptions& options) {
    const int bits = bits_of_a_node(torus, options);
    return permutation(torus, [&](Node source) {
        int mirrored = 0;
        for (int bit = 0; bit < bits; ++bit) mirrored = mirrored << 1 | (number(source) >> bit & 1);
        return static_cast<Node>(mirrored);
    });
}

const PatternRegistration bitrev_registration("bitrev", bitrev);

}  // namespace
}  // namespace ouro
