#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "topology/torus.hpp"
#include "traffic/random.hpp"

namespace ouro {

struct PatternOptions {
    std::string name = "uniform";
    double load = 0.1;  ///< Flits per node per cycle.
    std::vector<Node> hotspots{Node{}};
    double hotspot_fraction = 0.1;
    double local_fraction = 0.5;
    int local_radius = 1;
};

/// Where a source's next unicast goes. It draws only from `random`, so that a seed gives one result.
using Pattern = std::function<Node(Node source, Random& random)>;
/// Throws BadInput if the pattern does not fit the torus.
using MakePattern = Pattern (*)(const Torus& torus, const PatternOptions& options);

std::map<std::string_view, MakePattern>& registered_patterns();

/// A constant of this type, in a file of the folder `patterns`, adds a pattern to every command.
struct PatternRegistration {
    PatternRegistration(std::string_view name, MakePattern make) { registered_patterns()[name] = make; }
};

/// The pattern that `options` name. Throws BadInput if it does not fit the torus.
Pattern make_pattern(const Torus& torus, const PatternOptions& options);

// What patterns are made of.

/// Each source has one partner.
Pattern permutation(const Torus& torus, const std::function<Node(Node)>& partner_of);
Node any_of(const std::vector<Node>& nodes, Random& random);
Node shifted(const Torus& torus, Node node, const Coordinates& by);
/// The bits of a node's number. Throws BadInput unless the nodes are a power of two.
int bits_of_a_node(const Torus& torus, const PatternOptions& options);

/// The other nodes, as seen from node 0; a torus looks the same from every node.
struct NearAndFar {
    std::vector<Node> near;
    std::vector<Node> far;
};

/// Throws BadInput if local traffic with that radius and fraction would have nowhere to go.
NearAndFar split_by_distance(const Torus& torus, int radius, double fraction);

/// Sets `chosen` to `count` different nodes, other than the source; every such set is as likely.
void choose_other_nodes(int node_count, Node source, int count, Random& random, std::vector<Node>& chosen);

}  // namespace ouro
