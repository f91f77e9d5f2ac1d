#include "traffic/pattern.hpp"

namespace ouro {
namespace {

Pattern shuffle(const Torus& torus, const PatternOptions& options) {
    const int bits = bits_of_a_node(torus, options);
    return permutation(torus, [&](Node source) {
        const int doubled = number(source) << 1;
        return static_cast<Node>(doubled % (1 << bits) | doubled >> bits);
    });
}

const PatternRegistration shuffle_registration("shuffle", shuffle);

}  // namespace
}  // namespace ouro
