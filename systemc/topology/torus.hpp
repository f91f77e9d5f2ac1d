#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace ouro {

inline constexpr int max_dimensions = 3;
inline constexpr int max_ports = 2 * max_dimensions;
inline constexpr int max_side = 64;
inline constexpr int max_nodes = 4096;

/// A node's number: x + X * (y + Y * z).
enum class Node : std::uint16_t {};

/// A node's position along the Hamiltonian cycle, or along a mesh's path.
enum class Label : std::uint16_t {};

/// The side of a router that faces one neighbour.
enum class Port : std::uint8_t { x_plus, x_minus, y_plus, y_minus, z_plus, z_minus };

/// A link is `high` if it leads less than halfway up the labels, or exactly halfway from the lower label.
/// On a mesh, if it leads up them at all.
enum class Network : std::uint8_t { high, low };

constexpr int number(Node node) {
    return static_cast<int>(node);
}
constexpr int number(Label label) {
    return static_cast<int>(label);
}
constexpr int number(Port port) {
    return static_cast<int>(port);
}

/// The port at the other end of a link.
constexpr Port opposite(Port port) {
    return static_cast<Port>(number(port) ^ 1);
}

/// "x+", "y-".
std::string name_of(Port port);

/// A way out of a node for worms.
struct WormLink {
    Port port;
    Node to;
    /// Labels that it advances, in its network's direction.
    int stride;
};

/// Axes that the torus lacks are 0.
using Coordinates = std::array<int, max_dimensions>;

/// A mesh is a torus without the links that wrap round from one edge to the other.
enum class Edges : std::uint8_t { torus, mesh };

/// The shape of a network, and the Hamiltonian cycle through it. A mesh has a path in its place.
class Torus {
public:
    /// Throws BadInput past the limits above.
    explicit Torus(std::vector<int> sides, Edges edges = Edges::torus);
    static Torus mesh(std::vector<int> sides) { return Torus(std::move(sides), Edges::mesh); }

    bool operator==(const Torus& other) const { return sides_ == other.sides_ && edges_ == other.edges_; }
    [[nodiscard]] bool is_mesh() const { return edges_ == Edges::mesh; }
    [[nodiscard]] int dimensions() const { return static_cast<int>(sides_.size()); }
    [[nodiscard]] int ports() const { return 2 * dimensions(); }
    [[nodiscard]] int node_count() const { return static_cast<int>(nodes_.size()); }
    [[nodiscard]] const std::vector<int>& sides() const { return sides_; }
    /// 1 along an axis that the torus lacks.
    [[nodiscard]] int side(int axis) const { return axis < dimensions() ? sides_[axis] : 1; }
    /// "8x8".
    [[nodiscard]] std::string name() const;
    /// "torus" or "mesh".
    [[nodiscard]] std::string kind() const { return is_mesh() ? "mesh" : "torus"; }
    /// "8x8 torus".
    [[nodiscard]] std::string title() const { return name() + " " + kind(); }
    /// "8x8", or "8x8 mesh".
    [[nodiscard]] std::string short_title() const { return is_mesh() ? title() : name(); }

    /// Every node, by number.
    [[nodiscard]] const std::vector<Node>& nodes() const { return nodes_; }
    /// Throws BadInput unless the torus has such a node.
    [[nodiscard]] Node node(std::int64_t node_number) const;
    /// Coordinates wrap around, negative ones too.
    [[nodiscard]] Node node_at(const Coordinates& place) const;
    [[nodiscard]] const Coordinates& coordinates(Node node) const { return coordinates_[number(node)]; }
    [[nodiscard]] bool has_link(Node node, Port port) const;
    /// The node itself along a side of 1; the same node through both ports of a side of 2. At a mesh's edge, the node
    /// that a torus would have there.
    [[nodiscard]] Node neighbour(Node node, Port port) const { return neighbours_[number(node)][number(port)]; }
    /// Links on a shortest path along one axis, negative if it runs downwards. Halfway round a ring it runs upwards.
    [[nodiscard]] int steps(int axis, int from, int to) const;
    /// Links on a shortest path.
    [[nodiscard]] int distance(Node from, Node to) const;

    [[nodiscard]] Label label(Node node) const { return labels_[number(node)]; }
    [[nodiscard]] Node node_with(Label label) const { return cycle_[number(label)]; }
    /// Labels from one node to another, walking the cycle in the network's direction.
    [[nodiscard]] int offset(Node from, Node to, Network network) const {
        const int up = number(label(to)) - number(label(from));
        const int along = network == Network::high ? up : -up;
        return along < 0 ? along + node_count() : along;
    }
    /// The greatest offset that a worm can serve: all the way round, or to the end of a mesh's path.
    [[nodiscard]] int reach(Node from, Network network) const;
    /// The network that the link between two neighbours belongs to.
    [[nodiscard]] Network network(Node from, Node to) const;
    /// A node's links in one network, by rising stride. Along a torus's side of 2 only the plus port counts.
    [[nodiscard]] const std::vector<WormLink>& worm_links(Node node, Network network) const {
        return worm_links_[number(node)][static_cast<int>(network)];
    }

private:
    void find_worm_links();

    std::vector<int> sides_;
    Edges edges_;
    std::vector<Node> nodes_;
    std::vector<Coordinates> coordinates_;
    std::vector<std::array<Node, max_ports>> neighbours_;
    std::vector<Node> cycle_;
    std::vector<Label> labels_;
    std::vector<std::array<std::vector<WormLink>, 2>> worm_links_;
};

}  // namespace ouro
