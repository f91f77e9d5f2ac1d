// The channel-dependency graphs of both tops, with the buffers in which endpoints put packets together.
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/topological_sort.hpp>
#include <boost/test/unit_test.hpp>
#include <functional>

#include "deadlock/channel_graph.hpp"
#include "endpoint/endpoint.hpp"

namespace ouro::tb {

extern "C" const RoutesPlugin ouro_routes_plugin;

namespace {

/// A stream is one VC of one tap, numbered as in `tap_ready`.
constexpr int streams = max_ports * max_vcs;
using BufferOfStream = std::array<int, streams>;

/// Gives a stream some flits, each only when the endpoint is ready for it. Returns whether a packet then came out.
bool feed(Endpoint& endpoint, int stream, std::size_t flits, bool with_tail) {
    const std::size_t cycles = 2 * flits + 8;
    bool delivered = false;
    for (std::size_t cycle = 0; cycle < cycles && (flits > 0 || with_tail); ++cycle) {
        if (flits > 0 && (endpoint.tap_ready() >> stream & 1U) != 0) {
            endpoint.tap({.port = static_cast<Port>(stream / max_vcs),
                          .vc = static_cast<Vc>(stream % max_vcs),
                          .multicast = true,
                          .tail = --flits == 0 && with_tail});
        }
        endpoint.step(0);
        if (const auto beat = endpoint.received()) delivered = beat->last;
    }
    return delivered;
}

/// Asks the RTL's ouro_receiver, which both tops use: a stream has a buffer of its own if the longest packet gets
/// through while every other stream holds all but the tail of one. Those that have none are taken to share one.
const BufferOfStream& buffers_of_the_rtl() {
    static const BufferOfStream buffers = [] {
        const Torus torus({3, 3, 3});
        const std::size_t longest = 1 + segment_bytes() / sizeof(FlitData);
        BufferOfStream found{};
        for (int stream = 0; stream < streams; ++stream) {
            Endpoint endpoint(torus, Node{});
            for (int other = 0; other < streams; ++other) {
                if (other != stream) feed(endpoint, other, longest - 1, false);
            }
            found[stream] = feed(endpoint, stream, longest, true) ? stream : streams;
        }
        return found;
    }();
    return buffers;
}

/// Who may wait for whom, in one torus or in two that meet at the nodes.
class Waits {
public:
    explicit Waits(const Torus& torus) : torus_(torus) {}

    /// A packet waits for the buffer at the end of its channel, and a buffer for its node. A worm that has begun to
    /// fill one frees it only by moving on. Its routing flits go ahead, so it may hold the next channel while it waits
    /// for a buffer that others share.
    void add_torus(int network, const FabricOptions& options, const BufferOfStream& buffers, bool with_worms = true) {
        for (const auto& [from, to, multicast] : ChannelGraph(ouro_routes_plugin, torus_, options).steps()) {
            if (multicast && !with_worms) continue;
            const int escape = channel(network, to.node, to.port, number(escape_of(to.vc_class, options.vcs)));
            for (const int vc : vcs(from.vc_class, options)) {
                const int buffer = buffers[number(opposite(from.port)) * max_vcs + vc];
                const int held = channel(network, from.node, from.port, vc);
                const int filled = vertex(network, to.node, streams + buffer);
                waits_.insert(waits_.end(), {{held, escape}, {held, filled}, {filled, receiver(network, to.node)}});
                if (!multicast) continue;
                waits_.emplace_back(filled, escape);
                if (std::ranges::count(buffers, buffer) == 1) continue;
                for (const int next : vcs(to.vc_class, options)) {
                    waits_.emplace_back(channel(network, to.node, to.port, next), filled);
                }
            }
        }
    }

    /// Each node may refuse what one network delivers until it can send on the other.
    void add_coupling(int delivering, int sending) {
        for (const Node node : torus_.nodes()) {
            for (int stream = 0; stream < streams; ++stream) {
                waits_.emplace_back(receiver(delivering, node), vertex(sending, node, stream));
            }
        }
    }

    [[nodiscard]] bool can_deadlock() const {
        const boost::compressed_sparse_row_graph<> graph(boost::edges_are_unsorted_multi_pass, waits_.begin(),
                                                         waits_.end(), vertex(2, Node{}, 0));
        try {
            std::vector<std::size_t> order;
            boost::topological_sort(graph, std::back_inserter(order));
            return false;
        } catch (const boost::not_a_dag&) {
            return true;
        }
    }

private:
    /// A node's outgoing channels, its buffers, a shared buffer, and its receiver.
    static constexpr int vertices_per_node = 2 * streams + 2;

    static std::vector<int> vcs(VcClass vc_class, const FabricOptions& options) {
        std::vector<int> all;
        for (int vc = 0; vc < max_vcs; ++vc) {
            if ((vcs_of(vc_class, options.vcs) >> vc & 1U) != 0) all.push_back(vc);
        }
        return all;
    }
    [[nodiscard]] int vertex(int network, Node node, int index) const {
        return (network * torus_.node_count() + number(node)) * vertices_per_node + index;
    }
    [[nodiscard]] int channel(int network, Node node, Port port, int vc) const {
        return vertex(network, node, number(port) * max_vcs + vc);
    }
    [[nodiscard]] int receiver(int network, Node node) const { return vertex(network, node, vertices_per_node - 1); }

    const Torus& torus_;
    std::vector<std::pair<int, int>> waits_;
};

constexpr int requests = 0;
constexpr int responses = 1;

/// A subordinate takes no request while its response is blocked. A manager's port takes every response, which the
/// bench of tb/tops shows with managers that take none.
Waits axi_waits(const Torus& torus, const FabricOptions& options) {
    Waits waits(torus);
    waits.add_torus(requests, options, buffers_of_the_rtl());
    waits.add_torus(responses, {.vcs = few_vcs, .routing = options.routing}, BufferOfStream{}, false);
    waits.add_coupling(requests, responses);
    return waits;
}

}  // namespace

BOOST_AUTO_TEST_CASE(neither_top_has_a_cycle) {
    std::vector<std::vector<int>> shapes{{8, 8}, {2, 2, 2}, {3, 3, 3}, {4, 3, 2}};
    for (int x = 2; x <= 5; ++x) {
        for (int y = 1; y <= 5; ++y) shapes.push_back({x, y});
    }
    for (const auto& sides : shapes) {
        const Torus torus(sides);
        for (const int vcs : {few_vcs, max_vcs}) {
            for (const Routing routing : {Routing::two_order, Routing::dimension_order}) {
                const FabricOptions options{.vcs = vcs, .routing = routing};
                Waits streaming(torus);
                streaming.add_torus(0, options, buffers_of_the_rtl());
                BOOST_TEST(!streaming.can_deadlock(), "ouro_torus of " << torus.name() << ", " << vcs << " VCs");
                BOOST_TEST(!axi_waits(torus, options).can_deadlock(), "ouro_axi_torus of " << torus.name());
            }
        }
    }
}

BOOST_AUTO_TEST_CASE(buffers_shared_by_a_node_a_link_or_a_vc_would_close_one) {
    const Torus torus({4, 4});
    const std::array<std::function<int(int)>, 3> sharings{[](int) { return 0; },
                                                          [](int stream) { return stream / max_vcs; },
                                                          [](int stream) { return stream % max_vcs; }};
    for (const auto& buffer_of : sharings) {
        BufferOfStream buffers{};
        for (int stream = 0; stream < streams; ++stream) buffers[stream] = buffer_of(stream);
        Waits waits(torus);
        waits.add_torus(0, {}, buffers);
        BOOST_TEST(waits.can_deadlock());
    }
}

BOOST_AUTO_TEST_CASE(responses_on_the_torus_of_requests_or_without_room_would_close_one) {
    const Torus torus({4, 4});
    for (const int delivering : {requests, responses}) {
        Waits waits = axi_waits(torus, {});
        waits.add_coupling(delivering, requests);
        BOOST_TEST(waits.can_deadlock());
    }
}

}  // namespace ouro::tb
