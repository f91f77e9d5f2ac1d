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

Channel channel_at(std::size_t index) {
    return {static_cast<Node>(index / max_vcs / max_ports), static_cast<Port>(index / max_vcs % max_ports),
            static_cast<Vc>(index % max_vcs)};
}

}  // namespace

ChannelGraph::ChannelGraph(const RoutesPlugin& routes, const Torus& torus, const FabricOptions& options)
    : torus_(torus), routing_(routes, torus, options), successors_(link_count(torus) * class_count) {
    for (const Node destination : torus.nodes()) add_unicasts(destination);
    add_worms(Network::high);
    add_worms(Network::low);
}

int ChannelGraph::index_of(const Hop& hop) {
    return number(hop.node) * hops_per_node + number(hop.port) * class_count + number(hop.vc_class);
}

Hop ChannelGraph::hop_at(int index) {
    return {static_cast<Node>(index / hops_per_node), static_cast<Port>(index / class_count % max_ports),
            static_cast<VcClass>(index % class_count)};
}

bool ChannelGraph::wraps(Node from, Node to, Network network) const {
    return (torus_.label(to) < torus_.label(from)) == (network == Network::high);
}

void ChannelGraph::add_step(const Step& step) {
    for (const Hop& hop : {step.from, step.to}) {
        if (!torus_.has_link(hop.node, hop.port)) throw RunFailure("a route takes the missing link " + name_of(hop));
    }
    successors_[index_of(step.from)].set(2 * (index_of(step.to) % hops_per_node) + (step.multicast ? 1 : 0));
}

/// A source may ask the routing module for its port, or go along x first whatever the routing.
void ChannelGraph::add_unicasts(Node destination) {
    std::vector<bool> followed(successors_.size());
    for (const Node source : torus_.nodes()) {
        if (source == destination) continue;
        for (const bool x_first : {false, true}) {
            for (Hop hop = routing_.first_hop(source, destination, x_first); !followed[index_of(hop)];) {
                followed[index_of(hop)] = true;
                if (const auto next = routing_.unicast(hop, destination)) {
                    add_step({hop, *next, false});
                    hop = *next;
                } else if (end_of(hop) != destination) {
                    throw RunFailure(fmt::format("a unicast from {} to {} ends at {}", number(source),
                                                 number(destination), number(end_of(hop))));
                }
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
        auto was_followed = followed[2 * index_of(worm.hop) + (worm.may_wrap ? 1 : 0)];
        if (was_followed) continue;
        was_followed = true;

        const Node here = end_of(worm.hop);
        for (const Node target : torus_.nodes()) {
            if (target == here || (wraps(here, target, network) && !worm.may_wrap)) continue;
            // The link that it came by is part of its lap.
            if (torus_.offset(worm.hop.node, target, network) <= torus_.offset(worm.hop.node, here, network)) {
                continue;
            }
            const Hop next = worm_hop(worm.hop, target, network);
            add_step({worm.hop, next, true});
            open.push_back({next, worm.may_wrap && !wraps(here, end_of(next), network)});
        }
    }
}

/// The source may choose any link. A worm may start in class p, and in q where the NIC's packet writer says so.
std::vector<ChannelGraph::WormState> ChannelGraph::worm_starts(Network network) const {
    std::vector<WormState> starts;
    for (const Node source : torus_.nodes()) {
        for (const WormLink& link : torus_.worm_links(source, network)) {
            for (const Node last : torus_.nodes()) {
                const int offset = torus_.offset(source, last, network);
                if (offset < link.stride || offset > torus_.reach(source, network)) continue;
                const bool may_wrap = wraps(source, last, network) && !wraps(source, link.to, network);
                starts.push_back({{source, link.port, VcClass::p}, may_wrap});
                PacketWriter writer(torus_, source, {network, link.port, {last}}, {source, MessageNumber{}}, {});
                if (writer.next().in_q) starts.push_back({{source, link.port, VcClass::q}, may_wrap});
            }
        }
    }
    return starts;
}

Hop ChannelGraph::worm_hop(const Hop& arrived, Node target, Network network) const {
    constexpr int window = layout::routing_mask.width();
    const int label = number(torus_.label(target));
    const auto flit = layout::routing_window(label / window) | layout::routing_mask(1U << label % window);
    const auto next = routing_.worm(arrived, static_cast<std::uint32_t>(flit));
    const Node here = end_of(arrived);
    if (!next || torus_.offset(here, end_of(*next), network) > torus_.offset(here, target, network)) {
        throw RunFailure(fmt::format("a worm on link {} misses node {}", name_of(arrived), number(target)));
    }
    return *next;
}

std::vector<ChannelGraph::Step> ChannelGraph::steps() const {
    std::vector<Step> steps;
    for (int from = 0; from < std::ssize(successors_); ++from) {
        const int first_there = number(end_of(hop_at(from))) * hops_per_node;
        for (int bit = 0; bit < 2 * hops_per_node; ++bit) {
            if (successors_[from][bit]) steps.push_back({hop_at(from), hop_at(first_there + bit / 2), bit % 2 == 1});
        }
    }
    return steps;
}

std::vector<ChannelGraph::Edge> ChannelGraph::edges() const {
    std::vector<Edge> edges;
    for (const auto& [from, to, multicast] : steps()) {
        for (unsigned vcs = routing_.vcs_of(from.vc_class); vcs != 0; vcs &= vcs - 1) {
            edges.push_back({{from.node, from.port, static_cast<Vc>(std::countr_zero(vcs))},
                             {to.node, to.port, routing_.escape_of(to.vc_class)}});
        }
    }
    std::ranges::sort(edges);
    edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
    return edges;
}

std::vector<Channel> ChannelGraph::find_cycle() const {
    std::vector<std::pair<std::size_t, std::size_t>> numbered;
    for (const auto& [from, to] : edges()) numbered.emplace_back(channel_index(from), channel_index(to));
    const boost::compressed_sparse_row_graph<> graph(boost::edges_are_sorted, numbered.begin(), numbered.end(),
                                                     channel_count(torus_));
    std::vector<std::size_t> path;
    std::vector<std::size_t> cycle;
    boost::depth_first_search(graph, boost::visitor(CycleVisitor{{}, path, cycle}));

    std::vector<Channel> channels(cycle.size());
    std::ranges::transform(cycle, channels.begin(), channel_at);
    return channels;
}

}  // namespace ouro::tb
