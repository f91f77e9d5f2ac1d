// Tori and the extents of arrays.
#include <fmt/format.h>

#include <algorithm>
#include <cassert>

#include "formats/values.hpp"
#include "harness.hpp"

namespace ouro {
namespace {

void fuzz(std::string_view input) {
    if (const auto extents = accepted([&] { return parse_extents(input); })) {
        assert(std::ranges::min(*extents) >= 1);
        assert(parse_extents(fmt::to_string(fmt::join(*extents, "x"))) == *extents);
    }
    const auto torus = accepted([&] { return parse_torus(input); });
    if (!torus) return;
    assert(std::ranges::equal(parse_extents(torus->name()), parse_extents(input)));
    assert(torus->node_count() <= max_nodes);
    for (const Node node : torus->nodes()) {
        const int label = number(torus->label(node));
        assert(torus->node_with(static_cast<Label>(label)) == node);
        assert(torus->distance(node, torus->node_with(static_cast<Label>((label + 1) % torus->node_count()))) <= 1);
    }
}

const Fuzzer fuzzer(fuzz);

}  // namespace
}  // namespace ouro
