#include <fmt/format.h>

#include <algorithm>

#include "support/errors.hpp"
#include "support/text.hpp"
#include "traffic/pattern.hpp"

namespace ouro {
namespace {

/// A mesh looks different from every node, so nodes are drawn until one is at the right distance.
Pattern local_on_mesh(const Torus& mesh, const PatternOptions& options) {
    const int radius = options.local_radius;
    const Node middle = mesh.node_at({mesh.side(0) / 2, mesh.side(1) / 2, mesh.side(2) / 2});
    if (mesh.node_count() == 1) throw BadInput("local traffic needs more than one node");
    if (mesh.distance(middle, Node{}) <= radius && options.local_fraction < 1) {
        throw BadInput(
            fmt::format("no node of the mesh is more than {} from node {}: lower the local radius, or make "
                        "the local fraction 1",
                        counted(radius, "hop"), number(middle)));
    }
    return [mesh, radius, fraction = options.local_fraction](Node source, Random& random) {
        const bool is_near = random.chance(fraction);
        const int most = is_near ? radius : max_side;
        for (;;) {
            Coordinates place = mesh.coordinates(source);
            for (int axis = 0; axis < mesh.dimensions(); ++axis) {
                const int low = std::max(place[axis] - most, 0);
                place[axis] = low + random.below(std::min(place[axis] + most + 1, mesh.side(axis)) - low);
            }
            const Node node = mesh.node_at(place);
            if (node != source && (mesh.distance(source, node) <= radius) == is_near) return node;
        }
    };
}

Pattern local(const Torus& torus, const PatternOptions& options) {
    if (torus.is_mesh()) return local_on_mesh(torus, options);
    const auto split = split_by_distance(torus, options.local_radius, options.local_fraction);
    return [torus, split, fraction = options.local_fraction](Node source, Random& random) {
        const Node offset = any_of(random.chance(fraction) ? split.near : split.far, random);
        return shifted(torus, source, torus.coordinates(offset));
    };
}

const PatternRegistration local_registration("local", local);

}  // namespace
}  // namespace ouro
