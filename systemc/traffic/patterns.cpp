#include <fmt/format.h>

#include <bit>
#include <bitset>
#include <stdexcept>
#include <utility>

#include "support/errors.hpp"
#include "support/text.hpp"
#include "traffic/demand.hpp"

namespace ouro {
namespace {

/// Every node offers the same load, and `Choose` picks each destination.
template <typename Choose>
class EvenDemand : public Demand {
public:
    EvenDemand(double load, Choose choose) : load_(load), choose_(std::move(choose)) {}
    [[nodiscard]] double load(Node /*source*/) const override { return load_; }
    Node destination(Node source, Random& random) const override { return choose_(source, random); }

private:
    double load_;
    Choose choose_;
};

template <typename Choose>
std::unique_ptr<Demand> even_demand(const PatternOptions& options, Choose choose) {
    return std::make_unique<EvenDemand<Choose>>(options.load, std::move(choose));
}

Node any_of(const std::vector<Node>& nodes, Random& random) {
    return nodes[random.below(static_cast<int>(nodes.size()))];
}

Node shifted(const Torus& torus, Node node, const Coordinates& by) {
    const auto [x, y, z] = torus.coordinates(node);
    return torus.node_at({x + by[0], y + by[1], z + by[2]});
}

Node transposed(const Torus& torus, Node source) {
    if (torus.dimensions() != 2 || torus.side(0) != torus.side(1)) {
        throw BadInput(fmt::format("transpose traffic needs a square 2-D torus, not {}", torus.name()));
    }
    return torus.node_at({torus.coordinates(source)[1], torus.coordinates(source)[0], 0});
}

/// The bits of a node's number.
int bits_of_a_node(const Torus& torus, Pattern pattern) {
    const unsigned count = torus.node_count();
    if (!std::has_single_bit(count)) {
        throw BadInput(fmt::format("{} traffic needs a power of two of nodes; {} has {}", name_of(pattern),
                                   torus.name(), with_commas(count)));
    }
    return std::countr_zero(count);
}

Node inverted(Node node, int bits) {
    return static_cast<Node>(number(node) ^ ((1 << bits) - 1));
}

Node reversed(Node node, int bits) {
    int mirrored = 0;
    for (int bit = 0; bit < bits; ++bit) mirrored = mirrored << 1 | (number(node) >> bit & 1);
    return static_cast<Node>(mirrored);
}

Node rotated_left(Node node, int bits) {
    const int doubled = number(node) << 1;
    return static_cast<Node>(doubled % (1 << bits) | doubled >> bits);
}

Coordinates nearly_halfway(const Torus& torus) {
    const auto along = [&](int axis) { return (torus.side(axis) + 1) / 2 - 1; };
    return {along(0), along(1), along(2)};
}

std::unique_ptr<Demand> local_demand(const Torus& torus, const PatternOptions& options) {
    const auto split = split_by_distance(torus, options.local_radius, options.local_fraction);
    return even_demand(options, [torus, split, fraction = options.local_fraction](Node source, Random& random) {
        return shifted(torus, source,
                       torus.coordinates(any_of(random.chance(fraction) ? split.near : split.far, random)));
    });
}

}  // namespace

NearAndFar split_by_distance(const Torus& torus, int radius, double fraction) {
    std::vector<Node> near;
    std::vector<Node> far;
    for (const Node node : torus.nodes()) {
        const int hops = torus.distance(Node{}, node);
        if (hops > 0) (hops <= radius ? near : far).push_back(node);
    }
    if (near.empty()) throw BadInput("local traffic needs more than one node");
    if (far.empty() && fraction < 1) {
        throw BadInput(
            fmt::format("no two nodes of {} are more than {} apart: lower the local radius, or make the "
                        "local fraction 1",
                        torus.name(), counted(radius, "hop")));
    }
    return {near, far};
}

std::unique_ptr<Demand> pattern_demand(const Torus& torus, const PatternOptions& options) {
    const auto uniform = [count = torus.node_count()](Node /*source*/, Random& random) {
        return static_cast<Node>(random.below(count));
    };
    const auto permutation = [&](const auto& partner_of) {
        std::vector<Node> partners;
        for (const Node source : torus.nodes()) partners.push_back(partner_of(source));
        return even_demand(options, [partners](Node source, Random& /*random*/) { return partners[number(source)]; });
    };
    const auto bits = [&] { return bits_of_a_node(torus, options.pattern); };
    switch (options.pattern) {
        case Pattern::uniform:
            return even_demand(options, uniform);
        case Pattern::transpose:
            return permutation([&](Node source) { return transposed(torus, source); });
        case Pattern::bitcomp:
            return permutation([&](Node source) { return inverted(source, bits()); });
        case Pattern::bitrev:
            return permutation([&](Node source) { return reversed(source, bits()); });
        case Pattern::shuffle:
            return permutation([&](Node source) { return rotated_left(source, bits()); });
        case Pattern::tornado:
            return permutation([&](Node source) { return shifted(torus, source, nearly_halfway(torus)); });
        case Pattern::neighbor:
            return permutation([&](Node source) { return shifted(torus, source, {1, 1, 1}); });
        case Pattern::hotspot:
            return even_demand(options, [options, uniform](Node source, Random& random) {
                const bool hot = random.chance(options.hotspot_fraction);
                return hot ? any_of(options.hotspots, random) : uniform(source, random);
            });
        case Pattern::local:
            return local_demand(torus, options);
    }
    throw std::logic_error("no such pattern");
}

// Floyd's sampling, over the nodes with the source left out.
void choose_other_nodes(int node_count, Node source, int count, Random& random, std::vector<Node>& chosen) {
    const int others = node_count - 1;
    std::bitset<max_nodes> taken;
    chosen.clear();
    for (int last = others - count; last < others; ++last) {
        int other = random.below(last + 1);
        if (taken[other]) other = last;
        taken[other] = true;
        chosen.push_back(static_cast<Node>(other < number(source) ? other : other + 1));
    }
}

}  // namespace ouro
