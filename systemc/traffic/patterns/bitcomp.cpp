#include "traffic/pattern.hpp"

namespace ouro {
namespace {

Pattern bitcomp(const Torus& torus, const PatternOptions& options) {
    const int bits = bits_of_a_node(torus, options);
    return permutation(torus, [&](Node source) { return static_cast<Node>(number(source) ^ ((1 << bits) - 1)); });
}

const PatternRegistration bitcomp_registration("bitcomp", bitcomp);

}  // namespace
}  // namespace ouro
