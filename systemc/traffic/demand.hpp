#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "topology/torus.hpp"
#include "traffic/random.hpp"

namespace ouro {

/// docs/traffic.md defines each.
enum class Pattern : std::uint8_t { uniform, transpose, bitcomp, bitrev, shuffle, tornado, neighbor, hotspot, local };

inline constexpr auto pattern_names = std::to_array<std::string_view>(
    {"uniform", "transpose", "bitcomp", "bitrev", "shuffle", "tornado", "neighbor", "hotspot", "local"});

constexpr std::string_view name_of(Pattern pattern) {
    return pattern_names[static_cast<int>(pattern)];
}

struct PatternOptions {
    Pattern pattern = Pattern::uniform;
    double load = 0.1;  ///< Flits per node per cycle.
    std::vector<Node> hotspots{Node{}};
    double hotspot_fraction = 0.1;
    double local_fraction = 0.5;
    int local_radius = 1;
};

struct Flow {
    Node source;
    Node destination;
    double rate;  ///< Flits per cycle.
};

/// How much each node sends, and where its unicasts go.
class Demand {
public:
    virtual ~Demand() = default;
    /// Flits per cycle.
    [[nodiscard]] virtual double load(Node source) const = 0;
    virtual Node destination(Node source, Random& random) const = 0;
};

/// The other nodes, as seen from node 0; a torus looks the same from every node.
struct NearAndFar {
    std::vector<Node> near;
    std::vector<Node> far;
};

/// Throws BadInput if local traffic with that radius and fraction would have nowhere to go.
NearAndFar split_by_distance(const Torus& torus, int radius, double fraction);

/// Throws BadInput if the pattern does not fit the torus.
std::unique_ptr<Demand> pattern_demand(const Torus& torus, const PatternOptions& options);

/// The rates of a source's flows add up to at most 1.
std::unique_ptr<Demand> flow_demand(const Torus& torus, std::span<const Flow> flows);

/// Sets `chosen` to `count` different nodes, other than the source; every such set is as likely.
void choose_other_nodes(int node_count, Node source, int count, Random& random, std::vector<Node>& chosen);

}  // namespace ouro
