#pragma once

#include <bitset>
#include <vector>

#include "models/rtl_routing.hpp"

namespace ouro::tb {

/// The channel-dependency graph of a torus: an edge from each VC that the RTL's routing lets a packet hold to its
/// escape on the next link. Throws RunFailure for a route that does not lead to its destination.
class ChannelGraph {
public:
    /// A packet may take the one hop and then the other.
    struct Step {
        Hop from;
        Hop to;
        bool multicast;
    };
    struct Edge {
        Channel from;
        Channel to;

        friend auto operator<=>(const Edge&, const Edge&) = default;
    };

    /// For the options' VCs and routing.
    ChannelGraph(const RoutesPlugin& routes, const Torus& torus, const FabricOptions& options);

    [[nodiscard]] std::vector<Step> steps() const;
    /// From each VC of a step's first class to the escape of its second. Sorted, without repeats.
    [[nodiscard]] std::vector<Edge> edges() const;
    /// Each channel leads to the next, and the last is the first again. Empty if there is none.
    [[nodiscard]] std::vector<Channel> find_cycle() const;

private:
    static constexpr int hops_per_node = max_ports * class_count;

    /// A worm on a link. It goes round the labels less than once, so it crosses their wrap at most once.
    struct WormState {
        Hop hop;
        bool may_wrap;
    };

    static int index_of(const Hop& hop);
    static Hop hop_at(int index);
    [[nodiscard]] Node end_of(const Hop& hop) const { return torus_.neighbour(hop.node, hop.port); }
    [[nodiscard]] bool wraps(Node from, Node to, Network network) const;

    void add_step(const Step& step);
    void add_unicasts(Node destination);
    void add_worms(Network network);
    [[nodiscard]] std::vector<WormState> worm_starts(Network network) const;
    [[nodiscard]] Hop worm_hop(const Hop& arrived, Node target, Network network) const;

    const Torus& torus_;
    RtlRouting routing_;
    /// For each hop, those of the router that it leads to: a bit for unicasts and the next for worms.
    std::vector<std::bitset<2 * hops_per_node>> successors_;
};

}  // namespace ouro::tb
