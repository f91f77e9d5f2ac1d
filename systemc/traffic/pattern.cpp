#include "traffic/pattern.hpp"

#include <fmt/format.h>

#include <bit>
#include <bitset>

#include "support/errors.hpp"
#include "support/text.hpp"

namespace ouro {

std::map<std::string_view, MakePattern>& registered_patterns() {
    static std::map<std::string_view, MakePattern> patterns;
    return patterns;
}

Pattern make_pattern(const Torus& torus, const PatternOptions& options) {
    return registered_patterns().at(options.name)(torus, options);
}

Pattern permutation(const Torus& torus, const std::function<Node(Node)>& partner_of) {
    std::vector<Node> partners;
    for (const Node source : torus.nodes()) partners.push_back(partner_of(source));
    return [partners](Node source, Random& /*random*/) { return partners[number(source)]; };
}

Node any_of(const std::vector<Node>& nodes, Random& random) {
    return nodes[random.below(static_cast<int>(nodes.size()))];
}

Node shifted(const Torus& torus, Node node, const Coordinates& by) {
    const auto [x, y, z] = torus.coordinates(node);
    return torus.node_at({x + by[0], y + by[1], z + by[2]});
}

int bits_of_a_node(const Torus& torus, const PatternOptions& options) {
    const unsigned count = torus.node_count();
    if (!std::has_single_bit(count)) {
        throw BadInput(fmt::format("{} traffic needs a power of two of nodes; {} has {}", options.name, torus.name(),
                                   with_commas(count)));
    }
    return std::countr_zero(count);
}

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
