#pragma once

#include <bitset>
#include <utility>
#include <vector>

#include "models/rtl_routing.hpp"

namespace ouro::tb {

/// The channel-dependency graph of a torus: an edge wherever the RTL's routing lets a packet on one channel ask for
/// another. Throws RunFailure for a route that does not lead to its destination.
class ChannelGraph {
public:
    ChannelGraph(const RoutesPlugin& routes, const Torus& torus);

    /// Each channel with each that it may ask for, in the order of the first.
    [[nodiscard]] std::vector<std::pair<Channel, Channel>> edges() const;
    /// Each channel leads to the next, and the last is the first again. Empty if there is none.
    [[nodiscard]] std::vector<Channel> find_cycle() const;

private:
    static constexpr int channels_per_node = max_ports * vc_count;

    /// A worm on a channel. It goes round the labels less than once, so it crosses their wrap at most once.
    struct WormState {
        Channel channel;
        bool may_wrap;
    };

    static Channel channel_at(int index);
    [[nodiscard]] Node end_of(const Channel& channel) const { return torus_.neighbour(channel.node, channel.port); }
    [[nodiscard]] bool wraps(Node from, Node to, Network network) const;

    void add_dependency(const Channel& from, const Channel& to);
    void add_unicasts(Node destination);
    void add_worms(Network network);
    [[nodiscard]] std::vector<WormState> worm_starts(Network network) const;
    [[nodiscard]] Channel worm_hop(const Channel& arrived, Node target, Network network) const;

    const Torus& torus_;
    RtlRouting routing_;
    /// For each channel, those of the router that it leads to.
    std::vector<std::bitset<channels_per_node>> successors_;
};

}  // namespace ouro::tb
