// The channel-dependency graph, with the buffers in which endpoints put packets together.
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
constexpr int streams = max_ports * vc_count;
using BufferOfStream = std::array<int, streams>;

/// Gives a stream some flits, each only when the endpoint is ready for it. Returns whether a packet then came out.
bool feed(Endpoint& endpoint, int stream, std::size_t flits, bool with_tail) {
    const std::size_t cycles = 2 * flits + 8;
    bool delivered = false;
    for (std::size_t cycle = 0; cycle < cycles && (flits > 0 || with_tail); ++cycle) {
        if (flits > 0 && (endpoint.tap_ready() >> stream & 1U) != 0) {
            const bool tail = --flits == 0 && with_tail;
            endpoint.tap(static_cast<Port>(stream / vc_count), {{}, static_cast<Vc>(stream % vc_count), tail});
        }
        endpoint.step(0);
        if (const auto beat = endpoint.received()) delivered = beat->last;
    }
    return delivered;
}

/// Asks the RTL: a stream has a buffer of its own if the longest packet gets through while every other stream holds
/// all but the tail of one. Those that have none are taken to share one.
BufferOfStream buffers_of_the_rtl() {
    const Torus torus({3, 3, 3});
    const std::size_t longest = 1 + max_endpoint_bytes() / sizeof(FlitData);
    BufferOfStream buffers{};
    for (int stream = 0; stream < streams; ++stream) {
        Endpoint endpoint(torus, Node{});
        for (int other = 0; other < streams; ++other) {
            if (other != stream) feed(endpoint, other, longest - 1, false);
        }
        buffers[stream] = feed(endpoint, stream, longest, true) ? stream : streams;
    }
    return buffers;
}

/// A packet waits for the buffer at the end of its channel. A worm that has begun to fill one frees it only by moving
/// on. Its routing flits go ahead, so it may hold the next channel while it waits for a buffer that others share.
bool can_deadlock(const Torus& torus, const BufferOfStream& buffers) {
    const auto channel_vertex = [](const Channel& channel) {
        return number(channel.node) * streams + number(channel.port) * vc_count + number(channel.vc);
    };
    std::vector<std::pair<int, int>> waits;
    for (const auto& [from, to] : ChannelGraph(ouro_routes_plugin, torus).edges()) {
        const int buffer = buffers[number(opposite(from.port)) * vc_count + number(from.vc)];
        const int buffer_vertex = torus.node_count() * streams + number(to.node) * (streams + 1) + buffer;
        waits.emplace_back(channel_vertex(from), channel_vertex(to));
        waits.emplace_back(channel_vertex(from), buffer_vertex);
        if (from.vc != Vc::p && from.vc != Vc::q) continue;
        waits.emplace_back(buffer_vertex, channel_vertex(to));
        if (std::ranges::count(buffers, buffer) > 1) waits.emplace_back(channel_vertex(to), buffer_vertex);
    }
    const boost::compressed_sparse_row_graph<> graph(boost::edges_are_unsorted_multi_pass, waits.begin(), waits.end(),
                                                     torus.node_count() * (2 * streams + 1));
    try {
        std::vector<std::size_t> order;
        boost::topological_sort(graph, std::back_inserter(order));
        return false;
    } catch (const boost::not_a_dag&) {
        return true;
    }
}

}  // namespace

BOOST_AUTO_TEST_CASE(the_buffers_of_the_endpoint_close_no_cycle) {
    const BufferOfStream buffers = buffers_of_the_rtl();
    std::vector<std::vector<int>> shapes{{8, 8}, {2, 2, 2}, {3, 3, 3}, {4, 3, 2}};
    for (int x = 2; x <= 5; ++x) {
        for (int y = 1; y <= 5; ++y) shapes.push_back({x, y});
    }
    for (const auto& sides : shapes) BOOST_TEST(!can_deadlock(Torus(sides), buffers), Torus(sides).name());
}

BOOST_AUTO_TEST_CASE(buffers_shared_by_a_node_a_link_or_a_vc_would_close_one) {
    const std::array<std::function<int(int)>, 3> sharings{[](int) { return 0; },
                                                          [](int stream) { return stream / vc_count; },
                                                          [](int stream) { return stream % vc_count; }};
    for (const auto& buffer_of : sharings) {
        BufferOfStream buffers{};
        for (int stream = 0; stream < streams; ++stream) buffers[stream] = buffer_of(stream);
        BOOST_TEST(can_deadlock(Torus({4, 4}), buffers));
    }
}

}  // namespace ouro::tb
