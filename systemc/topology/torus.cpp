#include "topology/torus.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "support/errors.hpp"
#include "support/text.hpp"

namespace ouro {
namespace {

struct RingPositions {
    int inner;
    int outer;
};

/// Rows snake to and fro. An odd number of them ends on the far side, so a cycle then keeps column 0 for the way back.
std::vector<RingPositions> snake(int columns, int rows, Edges edges = Edges::torus) {
    const int first_column = edges == Edges::torus && std::min(columns, rows) > 1 ? rows % 2 : 0;
    std::vector<RingPositions> cycle;
    if (first_column == 1) cycle.push_back({0, 0});
    for (int row = 0; row < rows; ++row) {
        for (int step = first_column; step < columns; ++step) {
            cycle.push_back({row % 2 == 0 ? step : columns - 1 - step + first_column, row});
        }
    }
    for (int row = rows - 1; first_column == 1 && row > 0; --row) cycle.push_back({0, row});
    return cycle;
}

/// A Hamiltonian cycle through the product of two rings.
std::vector<RingPositions> product_cycle(int inner, int outer) {
    const bool transposed = outer > 1 && outer % 2 == 1 && (inner % 2 == 0 || inner > outer);
    if (!transposed) return snake(inner, outer);
    const auto [columns, rows] = std::pair(outer, inner);
    auto cycle = snake(columns, rows);
    for (auto& position : cycle) std::swap(position.inner, position.outer);
    return cycle;
}

std::vector<Node> hamiltonian_order(const std::vector<int>& sides, Edges edges) {
    std::vector<Node> cycle{Node{}};
    for (const int side : sides) {
        const int inner = static_cast<int>(cycle.size());
        std::vector<Node> grown;
        for (const auto position : edges == Edges::mesh ? snake(inner, side, edges) : product_cycle(inner, side)) {
            grown.push_back(static_cast<Node>(number(cycle[position.inner]) + inner * position.outer));
        }
        cycle = std::move(grown);
    }
    return cycle;
}

}  // namespace

std::string name_of(Port port) {
    return {"xyz"[number(port) / 2], "+-"[number(port) % 2]};
}

Torus::Torus(std::vector<int> sides, Edges edges) : sides_(std::move(sides)), edges_(edges) {
    if (dimensions() < 1 || dimensions() > max_dimensions) {
        throw BadInput(fmt::format("a {} has 1 to {} dimensions, not {}", kind(), max_dimensions, dimensions()));
    }
    if (std::ranges::any_of(sides_, [](int side) { return side < 1 || side > max_side; })) {
        throw BadInput(fmt::format("the sides of a {} are 1 to {}, not {}", kind(), max_side, name()));
    }
    const int count = side(0) * side(1) * side(2);
    if (count > max_nodes) {
        throw BadInput(fmt::format("a {} has at most {} nodes; {} has {}", kind(), with_commas(max_nodes), name(),
                                   with_commas(count)));
    }

    for (int node = 0; node < count; ++node) {
        nodes_.push_back(static_cast<Node>(node));
        coordinates_.push_back({node % side(0), node / side(0) % side(1), node / side(0) / side(1)});
        auto& around = neighbours_.emplace_back();
        for (int port = 0; port < max_ports; ++port) {
            Coordinates there = coordinates_.back();
            there[port / 2] += port % 2 == 0 ? 1 : -1;
            around[port] = node_at(there);
        }
    }
    cycle_ = hamiltonian_order(sides_, edges_);
    labels_.resize(count);
    for (int label = 0; label < count; ++label) labels_[number(cycle_[label])] = static_cast<Label>(label);
    find_worm_links();
}

void Torus::find_worm_links() {
    for (const Node from : nodes_) {
        auto& by_network = worm_links_.emplace_back();
        for (int index = 0; index < ports(); ++index) {
            const auto port = static_cast<Port>(index);
            const bool repeats_plus_port = !is_mesh() && side(index / 2) == 2 && index % 2 == 1;
            if (!has_link(from, port) || repeats_plus_port) continue;
            const Node to = neighbour(from, port);
            const Network its_network = network(from, to);
            by_network[static_cast<int>(its_network)].push_back({port, to, offset(from, to, its_network)});
        }
        for (auto& links : by_network) std::ranges::sort(links, {}, &WormLink::stride);
    }
}

std::string Torus::name() const {
    return fmt::to_string(fmt::join(sides_, "x"));
}

Node Torus::node(std::int64_t node_number) const {
    if (node_number < 0 || node_number >= node_count()) {
        const bool vowel = side(0) == 8 || side(0) == 11 || side(0) == 18;
        throw BadInput(fmt::format("node {} is not on {} {} (0 to {})", node_number, vowel ? "an" : "a", title(),
                                   node_count() - 1));
    }
    return static_cast<Node>(node_number);
}

Node Torus::node_at(const Coordinates& place) const {
    int node = 0;
    for (int axis = dimensions() - 1; axis >= 0; --axis) {
        const int remainder = place[axis] % side(axis);
        node = node * side(axis) + (remainder < 0 ? remainder + side(axis) : remainder);
    }
    return static_cast<Node>(node);
}

bool Torus::has_link(Node node, Port port) const {
    const int there = number(neighbour(node, port));
    if (!is_mesh()) return there != number(node);
    return number(port) % 2 == 0 ? there > number(node) : there < number(node);
}

int Torus::steps(int axis, int from, int to) const {
    if (is_mesh()) return to - from;
    const int upwards = to < from ? to - from + side(axis) : to - from;
    return 2 * upwards > side(axis) ? upwards - side(axis) : upwards;
}

int Torus::distance(Node from, Node to) const {
    int hops = 0;
    for (int axis = 0; axis < dimensions(); ++axis) {
        hops += std::abs(steps(axis, coordinates(from)[axis], coordinates(to)[axis]));
    }
    return hops;
}

int Torus::reach(Node from, Network network) const {
    // Each of only two nodes has a link in one network alone.
    if (!is_mesh() && node_count() != 2) return node_count() - 1;
    return network == Network::high ? node_count() - 1 - number(label(from)) : number(label(from));
}

Network Torus::network(Node from, Node to) const {
    if (is_mesh()) return label(to) >= label(from) ? Network::high : Network::low;
    const int twice = 2 * offset(from, to, Network::high);
    return twice < node_count() || (twice == node_count() && label(from) < label(to)) ? Network::high : Network::low;
}

}  // namespace ouro
