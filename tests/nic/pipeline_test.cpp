#include <boost/test/unit_test.hpp>

#include "nic/packet_format.hpp"
#include "scripted_network.hpp"
#include "support/forked.hpp"

using namespace ouro;
using test::forked;
using test::ScriptedNetwork;

namespace {

/// The closed form of docs/architecture.md.
Cycle zero_load_latency(const FabricOptions& fabric, int hops, int flits) {
    const int loop = fabric.hop_cycles + 2 * fabric.link_cycles + 2;
    const int choosing = fabric.hop_cycles == 3 && hops > 1 ? 1 : 0;
    const int pause = loop > fabric.vc_depth ? loop - fabric.vc_depth + choosing : 0;
    const int waits_for_credits = (flits - 1) / fabric.vc_depth * pause;
    return (fabric.hop_cycles + fabric.link_cycles) * hops + flits + 2 + waits_for_credits;
}

void check_lone_packets(const Torus& torus, const FabricOptions& fabric) {
    constexpr Cycle apart = 1000;
    const std::array lengths{1, 4, 37};
    ScriptedNetwork bench({.torus = torus, .fabric = fabric});
    const auto others = std::span(torus.nodes()).subspan(1);
    Cycle start = 0;
    for (const Node node : others) {
        for (const int flits : lengths) {
            bench.sends[0].push_back({{node}, std::vector<std::byte>((flits - 1) * flit_bytes()), {}, start});
            start += apart;
        }
    }
    bench.run();
    for (const Node node : others) {
        for (std::size_t index = 0; index < lengths.size(); ++index) {
            BOOST_TEST(bench.received[number(node)].at(index).cycle % apart ==
                           zero_load_latency(fabric, torus.distance(Node{}, node), lengths[index]),
                       torus.title() << ", hop " << fabric.hop_cycles << ", link " << fabric.link_cycles << ", depth "
                                     << fabric.vc_depth << ", node " << number(node) << ", " << lengths[index]
                                     << " flits: " << bench.received[number(node)].at(index).cycle % apart);
        }
    }
}

}  // namespace

BOOST_AUTO_TEST_CASE(zero_load_latency_has_its_closed_form_for_every_pipeline_link_and_edge) {
    const std::vector<std::vector<int>> shapes{{5}, {4, 3}, {3, 2, 2}};
    for (const int hop_cycles : {min_hop_cycles, max_hop_cycles}) {
        for (int link_cycles = 0; link_cycles <= max_link_cycles; ++link_cycles) {
            FabricOptions fabric{.hop_cycles = hop_cycles, .link_cycles = link_cycles};
            const int covering = std::min(fabric.credit_loop(), max_vc_depth);
            for (const int depth : {min_vc_depth, covering - 1, covering}) {
                fabric.vc_depth = depth;
                for (const Edges edges : {Edges::torus, Edges::mesh}) {
                    forked([&] { check_lone_packets(Torus(shapes[(link_cycles + depth) % 3], edges), fabric); });
                }
            }
        }
    }
}
