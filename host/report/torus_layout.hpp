#pragma once

#include <array>
#include <complex>
#include <vector>

#include "topology/torus.hpp"

namespace ouro {

/// In pixels: the real part to the right, the imaginary part down.
using Point = std::complex<double>;

struct Segment {
    Point from;
    Point to;
};

/// Where the nodes of a torus stand in a picture.
///
/// Two axes make a grid. The shortest runs obliquely inside each of its cells, so every link is straight and passes
/// no third node.
class TorusLayout {
public:
    static constexpr double node_radius = 15;

    /// `corner` is the top left of the area, stubs included.
    TorusLayout(const Torus& torus, Point corner);

    [[nodiscard]] Point size() const { return size_; }
    [[nodiscard]] Point centre(Node node) const;
    /// From rim to rim of two neighbours. A wrap link is two stubs: out at one edge, in at the other.
    [[nodiscard]] std::vector<Segment> link(Node from, Node to) const;

private:
    const Torus& torus_;
    std::array<Point, max_dimensions> steps_;
    Point origin_;
    Point size_;
};

}  // namespace ouro
