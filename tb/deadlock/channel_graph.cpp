#include "deadlock/channel_graph.hpp"

#include <fmt/format.h>

#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/depth_first_search.hpp>

#include "nic/packet_format.hpp"
#include "support/errors.hpp"

namespace ouro::tb {
namespace {

/// Keeps the search's path, and cuts the first cycle from it.
struct CycleVisitor : boost::default_dfs_visitor {
    std::vector<std::size_t>& path;
    std::vector<std::size_t>& cycle;

    void discover_vertex(std::size_t vertex, const auto& /*graph*/) { path.push_back(vertex); }
    void finish_vertex(std::size_t /*vertex*/, const auto& /*graph*/) { path.pop_back(); }
    void back_edge(auto edge, const auto& graph) {
        if (!cycle.empty()) return;
        cycle.assign(std::ranges::find(path, boost::target(edge, graph)), path.end());
        cycle.push_back(boost::target(edge, graph));
    }
};

}  // namespace

ChannelGraph::ChannelGraph(const RoutesPlugin& routes, const Torus& torus)
    : torus_(torus), routing_(routes, torus), successors_(channel_count(torus)) {
    for (const Node destination : torus.nodes()) add_unicasts(destination);
    add_worms(Network::high);
    add_worms(Network::low);
}

Channel ChannelGraph::channel_at(int index) {
    return {static_cast<Node>(index / channels_per_node), static_cast<Port>(index / vc_count % max_ports),
            static_cast<Vc>(index % vc_count)};
}

bool ChannelGraph::wraps(Node from, Node to, Network network) const {
    return (torus_.label(to) < torus_.label(from)) == (network == Network::high);
}

void ChannelGraph::add_dependency(const Channel& from, const Channel& to) {
    successors_[channel_index(from)].set(channel_index(to) % channels_per_node);
}

void ChannelGraph::add_unicasts(Node destination) {
    std::vector<bool> followed(successors_.size());
    for (const Node source : torus_.nodes()) {
        if (source == destination) continue;
        for (Channel channel = routing_.first_hop(source, destination); !followed[channel_index(channel)];) {
            followed[channel_index(channel)] = true;
            const auto next = routing_.unicast(channel, destination);
            if (next) {
                add_dependency(channel, *next);
                channel = *next;
            } else if (end_of(channel) != destination) {
                throw RunFailure(fmt::format("a unicast from {} to {} ends at {}", number(source), number(destination),
                                             number(end_of(channel))));
            }
        }
    }
}

/// Any node that a worm reaches may be a destination, with any node ahead as the next. That covers every plan.
void ChannelGraph::add_worms(Network network) {
    std::vector<bool> followed(2 * successors_.size());
    for (std::vector<WormState> open = worm_starts(network); !open.empty();) {
        const WormState worm = open.back();
        open.pop_back();
        auto was_followed = followed[2 * channel_index(worm.channel) + (worm.may_wrap ? 1 : 0)];
        if (was_followed) continue;
        was_followed = true;

        const Node here = end_of(worm.channel);
        for (const Node target : torus_.nodes()) {
            if (target == here || (wraps(here, target, network) && !worm.may_wrap)) continue;
            // The link that it came by is part of its lap.
            if (torus_.offset(worm.channel.node, target, network) <= torus_.offset(worm.channel.node, here, network)) {
                continue;
            }
            const Channel next = worm_hop(worm.channel, target, network);
            add_dependency(worm.channel, next);
            open.push_back({next, worm.may_wrap && !wraps(here, end_of(next), network)});
        }
    }
}

/// The source may choose any link. The NIC's own packet writer chooses the lane.
std::vector<ChannelGraph::WormState> ChannelGraph::worm_starts(Network network) const {
    std::vector<WormState> starts;
    for (const Node source : torus_.nodes()) {
        for (const WormLink& link : torus_.worm_links(source, network)) {
            for (const Node last : torus_.nodes()) {
                if (torus_.offset(source, last, network) < link.stride) continue;
                const PacketWriter writer(torus_, source, {network, link.port, {last}}, {source, MessageNumber{}}, {});
                starts.push_back({{source, link.port, writer.vc()},
                                  wraps(source, last, network) && !wraps(source, link.to, network)});
            }
        }
    }
    return starts;
}

Channel ChannelGraph::worm_hop(const Channel& arrived, Node target, Network network) const {
    constexpr int window = layout::routing_mask.width();
    const int label = number(torus_.label(target));
    const auto flit = layout::routing_window(label / window) | layout::routing_mask(1U << label % window);
    const auto next = routing_.worm(arrived, static_cast<std::uint32_t>(flit));
    const Node here = end_of(arrived);
    if (!next || torus_.offset(here, end_of(*next), network) > torus_.offset(here, target, network)) {
        throw RunFailure(fmt::format("a worm on channel {} misses node {}", name_of(arrived), number(target)));
    }
    return *next;
}

std::vector<std::pair<Channel, Channel>> ChannelGraph::edges() const {
    std::vector<std::pair<Channel, Channel>> edges;
    for (int from = 0; from < std::ssize(successors_); ++from) {
        const int first_there = number(end_of(channel_at(from))) * channels_per_node;
        for (int to = 0; to < channels_per_node; ++to) {
            if (successors_[from][to]) edges.emplace_back(channel_at(from), channel_at(first_there + to));
        }
    }
    return edges;
}

std::vector<Channel> ChannelGraph::find_cycle() const {
    std::vector<std::pair<std::size_t, std::size_t>> numbered;
    for (const auto& [from, to] : edges()) numbered.emplace_back(channel_index(from), channel_index(to));
    const boost::compressed_sparse_row_graph<> graph(boost::edges_are_sorted, numbered.begin(), numbered.end(),
                                                     successors_.size());
    std::vector<std::size_t> path;
    std::vector<std::size_t> cycle;
    boost::depth_first_search(graph, boost::visitor(CycleVisitor{{}, path, cycle}));

    std::vector<Channel> channels(cycle.size());
    std::ranges::transform(cycle, channels.begin(),
                           [](std::size_t index) { return channel_at(static_cast<int>(index)); });
    return channels;
}

}  // namespace ouro::tb
