#include "report/torus_layout.hpp"

#include <cstdlib>

namespace ouro {
namespace {

constexpr double grid_pitch = 68;
/// Not at 45 degrees, or the stubs of two cells would line up as if they were one link.
constexpr Point oblique_step{50, 34};
/// From a node's centre.
constexpr double stub_length = 42;

}  // namespace

TorusLayout::TorusLayout(const Torus& torus, Point corner)
    : torus_(torus), origin_(corner + Point(stub_length, stub_length)) {
    int oblique = max_dimensions - 1;
    for (int axis = oblique - 1; axis >= 0; --axis) {
        if (torus.side(axis) < torus.side(oblique)) oblique = axis;
    }
    const double pitch = grid_pitch + (torus.side(oblique) - 1) * oblique_step.real();
    steps_[oblique] = oblique_step;
    steps_[oblique == 0 ? 1 : 0] = {pitch, 0};
    steps_[oblique == 2 ? 1 : 2] = {0, pitch};
    size_ = centre(torus.nodes().back()) + Point(stub_length, stub_length) - corner;
}

Point TorusLayout::centre(Node node) const {
    Point point = origin_;
    for (int axis = 0; axis < max_dimensions; ++axis) {
        point += steps_[axis] * static_cast<double>(torus_.coordinates(node)[axis]);
    }
    return point;
}

std::vector<Segment> TorusLayout::link(Node from, Node to) const {
    int axis = 0;
    while (torus_.coordinates(from)[axis] == torus_.coordinates(to)[axis]) ++axis;
    const Point start = centre(from);
    const Point end = centre(to);
    const Point ahead = (end - start) / std::abs(end - start);
    if (std::abs(torus_.coordinates(from)[axis] - torus_.coordinates(to)[axis]) == 1) {
        return {{start + node_radius * ahead, end - node_radius * ahead}};
    }
    return {{start - node_radius * ahead, start - stub_length * ahead},
            {end + stub_length * ahead, end + node_radius * ahead}};
}

}  // namespace ouro
