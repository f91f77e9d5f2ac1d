#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <map>
#include <set>

#include "nic/packet_format.hpp"
#include "scripted_network.hpp"
#include "support/errors.hpp"
#include "support/forked.hpp"

using namespace ouro;
using test::forked;
using test::random_bytes;
using test::ScriptedNetwork;

namespace {

const std::vector<std::vector<int>> shapes{{1},    {2},    {7},  {1, 5},    {2, 2},    {5, 7},
                                           {8, 8}, {3, 2}, {34}, {3, 3, 3}, {2, 1, 4}, {4, 3, 2}};

/// Each node sends messages of random lengths to random sets. Every receiver must get exactly those bytes, and in
/// order wherever order is promised.
void check_random_traffic(const NetworkOptions& options, std::size_t max_bytes, unsigned seed) {
    std::mt19937 random(seed);
    ScriptedNetwork bench(options);
    const int nodes = options.torus.node_count();
    using Payloads = std::vector<std::vector<std::byte>>;
    std::map<std::pair<Node, Node>, Payloads> expected;
    for (const Node source : options.torus.nodes()) {
        for (int message = 0; message < 6; ++message) {
            std::vector<Node> destinations(random() % 2 == 0 ? 1 : 1 + random() % 12);
            for (Node& destination : destinations) destination = static_cast<Node>(random() % nodes);
            const auto bytes = random_bytes(random() % max_bytes, random);
            for (const Node node : std::set(destinations.begin(), destinations.end())) {
                expected[{source, node}].push_back(bytes);
            }
            bench.sends[number(source)].push_back({destinations, bytes});
        }
    }
    bench.run();

    std::map<std::pair<Node, Node>, Payloads> got;
    for (const Node node : options.torus.nodes()) {
        for (const auto& received : bench.received[number(node)]) {
            got[{received.delivery.source, node}].push_back(received.delivery.bytes);
        }
    }
    for (auto* all : {&expected, &got}) {
        for (auto& pair : *all) std::ranges::sort(pair.second);
    }
    BOOST_CHECK_MESSAGE(got == expected, options.torus.name() << " " << name_of(options.plan));
    BOOST_CHECK_EQUAL(bench.network.unfinished_messages(), 0);
}

Cycle last_arrival(const ScriptedNetwork& bench) {
    Cycle last = 0;
    for (const auto& arrivals : bench.received) {
        if (!arrivals.empty()) last = std::max(last, arrivals.back().cycle);
    }
    return last;
}

}  // namespace

BOOST_AUTO_TEST_CASE(every_plan_delivers_every_byte_once_on_every_shape) {
    unsigned seed = 0;
    for (const auto& sides : shapes) {
        for (std::size_t plan = 0; plan < plan_names().size(); ++plan) {
            ++seed;
            const NetworkOptions options{
                .torus = Torus(sides, seed % 4 == 1 ? Edges::mesh : Edges::torus),
                .fabric = {.vc_depth = std::array{2, 4, 5, 16, 3}[seed % 5],
                           .vcs = seed % 7 < 3 ? few_vcs : max_vcs,
                           .routing = seed % 11 < 3 ? Routing::dimension_order : Routing::two_order,
                           .hop_cycles = seed % 13 < 4 ? max_hop_cycles : min_hop_cycles,
                           .link_cycles = seed % 17 < 5 ? static_cast<int>(seed % 9) : 0},
                .port_model = seed % 3 == 0 ? PortModel::one : PortModel::all,
                .plan = static_cast<Plan>(plan)};
            forked([&] { check_random_traffic(options, seed % 2 == 0 ? 10 : 200, seed); });
        }
    }
}

BOOST_AUTO_TEST_CASE(lone_unicast_takes_the_layouts_cycles_a_hop_and_one_a_flit_and_two_more) {
    for (const auto model : {PortModel::all, PortModel::one}) {
        forked([&] {
            const Torus torus({5, 8});
            ScriptedNetwork bench({.torus = torus, .port_model = model});
            const std::array<std::size_t, 3> lengths{1, 4, 50};
            Cycle start = 0;
            for (const Node node : torus.nodes()) {
                for (const std::size_t flits : lengths) {
                    bench.sends[13].push_back({{node}, std::vector<std::byte>((flits - 1) * flit_bytes()), {}, start});
                    start += 100;
                }
            }
            bench.run();
            for (const Node node : torus.nodes()) {
                for (std::size_t i = 0; i < lengths.size(); ++i) {
                    const Cycle latency = bench.received[number(node)].at(i).cycle % 100;
                    const Cycle ideal = 2 * torus.distance(Node{13}, node) + lengths[i];
                    BOOST_CHECK_EQUAL(latency, ideal + (node == Node{13} ? 0 : 2));
                }
            }
        });
    }
}

BOOST_AUTO_TEST_CASE(unicasts_of_a_pair_and_multicasts_of_a_set_arrive_in_order_under_load) {
    for (std::size_t plan = 0; plan < plan_names().size(); ++plan) {
        forked([&] {
            const Torus torus({4, 4});
            ScriptedNetwork bench(
                {.torus = torus, .fabric = {.vc_depth = plan % 2 == 0 ? 2 : 8}, .plan = static_cast<Plan>(plan)});
            std::mt19937 random(1);
            for (const Node source : torus.nodes()) {
                for (int serial = 0; serial < 40; ++serial) {
                    const bool multicast = random() % 4 == 0;
                    std::vector<std::byte> bytes(2 + random() % (random() % 4 == 0 ? 400 : 10),
                                                 static_cast<std::byte>(serial));
                    bytes[0] = static_cast<std::byte>(multicast);
                    bench.sends[number(source)].push_back(
                        {multicast ? torus.nodes() : std::vector{static_cast<Node>(random() % 16)}, bytes});
                }
            }
            bench.run();
            for (const auto& arrivals : bench.received) {
                std::map<std::pair<Node, std::byte>, std::vector<std::byte>> serials;
                for (const auto& [cycle, delivery] : arrivals) {
                    serials[{delivery.source, delivery.bytes[0]}].push_back(delivery.bytes[1]);
                }
                for (const auto& stream : serials) BOOST_CHECK(std::ranges::is_sorted(stream.second));
            }
        });
    }
}

BOOST_AUTO_TEST_CASE(one_port_moves_one_flit_a_cycle_each_way_and_all_port_one_a_link) {
    constexpr Cycle flits = 100;
    for (const bool outwards : {true, false}) {
        for (const auto model : {PortModel::all, PortModel::one}) {
            forked([&] {
                const Torus torus({4, 4});
                ScriptedNetwork bench({.torus = torus, .port_model = model});
                for (int port = 0; port < torus.ports(); ++port) {
                    const Node other = torus.neighbour(Node{5}, static_cast<Port>(port));
                    bench.sends[outwards ? 5 : number(other)].push_back(
                        {{outwards ? other : Node{5}}, std::vector<std::byte>((flits - 1) * flit_bytes())});
                }
                bench.run();
                const Cycle streaming = model == PortModel::one ? 4 * flits : flits;
                BOOST_CHECK_GE(last_arrival(bench), streaming);
                BOOST_CHECK_LE(last_arrival(bench), streaming + 5);
            });
        }
    }
}

BOOST_AUTO_TEST_CASE(idle_cycles_cost_no_router_steps) {
    forked([] {
        ScriptedNetwork bench({});
        bench.sends[0] = {{{Node{1}}, {}, {}, 0}, {{Node{1}}, {}, {}, 1'000'000'000}};
        bench.run();
        BOOST_CHECK_EQUAL(bench.received[1].at(1).cycle - bench.received[1].at(0).cycle, 1'000'000'000);
        BOOST_CHECK_LT(bench.network.totals().router_steps, 30);
        BOOST_CHECK_EQUAL(bench.network.totals().flit_hops, 2);
    });
}

BOOST_AUTO_TEST_CASE(run_that_passes_max_cycles_fails) {
    forked([] {
        ScriptedNetwork bench({.max_cycles = 50});
        bench.sends[0] = {{{Node{1}}, std::vector<std::byte>(4000)}};
        BOOST_CHECK_THROW(bench.run(), RunFailure);
    });
}
