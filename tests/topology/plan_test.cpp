#include "topology/plan.hpp"

#include <bit>
#include <boost/test/unit_test.hpp>
#include <set>

#include "topology/policies.hpp"
#include "topology/samples.hpp"
#include "topology/worm_path.hpp"
#include "topology/worm_vectors.hpp"

namespace ouro::test {
namespace {

/// Follows a multicast through all its relays.
struct Spread {
    std::multiset<Node> reached;
    std::vector<std::pair<Node, Worm>> worms;
    /// The most packets in a row between the source and a destination.
    int phases = 0;

    Spread(const Torus& torus, Plan plan, const Multicast& multicast) {
        send(torus, multicast.source, plan_multicast(torus, plan, multicast.source, multicast.destinations), 1);
    }

    void send(const Torus& torus, Node sender, const Phase& phase, int depth) {
        const auto receive = [&](Node receiver, const Relay& relay) {
            if (relay.leaves_a_copy_at(receiver)) reached.insert(receiver);
            phases = std::max(phases, depth);
            send(torus, receiver, plan_relay(torus, receiver, relay), depth + 1);
        };
        for (const Unicast& unicast : phase.unicasts) receive(unicast.destination, unicast.relay);
        for (const Worm& worm : phase.worms) {
            worms.emplace_back(sender, worm);
            for (const Node node : worm.destinations) receive(node, worm.relay);
        }
    }
};

/// Freedom from deadlock rests on this.
bool stays_in_its_network_within_one_lap(const Torus& torus, Node source, const Worm& worm) {
    Node here = source;
    for (const Node next : worm_path(torus, source, worm)) {
        if (torus.distance(here, next) != 1 || torus.network(here, next) != worm.network) return false;
        if (torus.offset(source, next, worm.network) <= torus.offset(source, here, worm.network)) return false;
        here = next;
    }
    return here == worm.destinations.back();
}

}  // namespace

BOOST_AUTO_TEST_SUITE(plans)

BOOST_AUTO_TEST_CASE(worms_and_paths_match_the_vectors) {
    for (const auto& vectors : worm_vectors()) {
        for (const auto& multicast : vectors.multicasts) {
            if (multicast.plan == Plan::balanced) continue;  // Several splits are equally short.
            BOOST_TEST_INFO(multicast.text);
            BOOST_TEST(planned_worms(vectors.torus, multicast) == multicast.worms, boost::test_tools::per_element());
        }
    }
}

BOOST_AUTO_TEST_CASE(every_plan_reaches_each_destination_once_by_legal_worms) {
    for (std::size_t plan = 0; plan < plan_names().size(); ++plan) {
        for_sample_multicasts([&](const Torus& torus, const Multicast& multicast) {
            BOOST_TEST_INFO_SCOPE(plan_names()[plan] << " on " << torus.title() << " from "
                                                     << number(multicast.source));
            const Spread spread(torus, static_cast<Plan>(plan), multicast);
            BOOST_CHECK(spread.reached == std::multiset(multicast.destinations.begin(), multicast.destinations.end()));
            for (const auto& [sender, worm] : spread.worms) {
                BOOST_CHECK(stays_in_its_network_within_one_lap(torus, sender, worm));
                BOOST_CHECK(worm_hops(torus, sender, worm) == std::ssize(worm_path(torus, sender, worm)));
            }
        });
    }
}

BOOST_AUTO_TEST_CASE(up_to_four_worms_leave_at_once_each_by_its_own_port) {
    for_sample_multicasts([](const Torus& torus, const Multicast& multicast) {
        for (const Plan plan : {Plan::multipath, Plan::balanced}) {
            const auto worms = plan_multicast(torus, plan, multicast.source, multicast.destinations).worms;
            std::set<Port> ports;
            for (const Worm& worm : worms) ports.insert(worm.first_hop);
            BOOST_CHECK(ports.size() == worms.size() && worms.size() <= 4);
        }
    });
}

BOOST_AUTO_TEST_CASE(the_worms_of_a_message_share_no_link) {
    std::mt19937 random(3);
    for (const Torus& torus : sample_tori_and_meshes()) {
        for (int trial = 0; trial < 40 && torus.node_count() > 1 && torus.node_count() <= 256; ++trial) {
            const auto [source, destinations] = random_multicast(
                torus, std::uniform_int_distribution(1, std::min(torus.node_count() - 1, 40))(random), random);
            for (const Plan plan : {Plan::multipath, Plan::balanced}) {
                const auto worms = plan_multicast(torus, plan, source, destinations).worms;
                BOOST_TEST(policy::share_no_link(torus, source, worms), name_of(plan) << " on " << torus.title());
            }
        }
    }
    const Torus ring({8});
    const std::vector<Worm> crossing{{Network::high, Port::x_plus, {Node{1}}},
                                     {Network::high, Port::x_plus, {Node{2}}}};
    BOOST_TEST(!policy::share_no_link(ring, Node{0}, crossing));
}

BOOST_AUTO_TEST_CASE(grid_takes_at_most_a_phase_per_dimension) {
    for_sample_multicasts([](const Torus& torus, const Multicast& multicast) {
        BOOST_CHECK(Spread(torus, Plan::grid, multicast).phases <= torus.dimensions());
    });
}

BOOST_AUTO_TEST_CASE(grid_worms_go_straight_on_a_torus_with_even_sides) {
    const Torus torus({8, 6});
    std::mt19937 random(4);
    for (int trial = 0; trial < 100; ++trial) {
        for (const auto& [sender, worm] : Spread(torus, Plan::grid, random_multicast(torus, 12, random)).worms) {
            const int other_axis = 1 - number(worm.first_hop) / 2;
            for (const Node node : worm_path(torus, sender, worm)) {
                BOOST_CHECK(torus.coordinates(node)[other_axis] == torus.coordinates(sender)[other_axis]);
            }
        }
    }
}

BOOST_AUTO_TEST_CASE(u_torus_halves_the_work_in_each_phase) {
    for_sample_multicasts([](const Torus& torus, const Multicast& multicast) {
        const auto steps = static_cast<int>(std::bit_width(multicast.destinations.size()));
        const auto first = plan_multicast(torus, Plan::u_torus, multicast.source, multicast.destinations);
        BOOST_CHECK(std::ssize(first.unicasts) == steps);
        BOOST_CHECK(Spread(torus, Plan::u_torus, multicast).phases <= steps);
    });
}

BOOST_AUTO_TEST_CASE(u_torus_hands_the_upper_half_in_routing_order_to_its_first_node) {
    const Torus torus({4, 4});
    const auto at = [&](int x, int y) { return torus.node_at({x, y}); };
    const std::vector destinations{at(0, 3), at(1, 0), at(2, 0), at(2, 3), at(3, 1)};
    const auto first = plan_multicast(torus, Plan::u_torus, at(2, 1), destinations).unicasts.at(0);
    BOOST_CHECK(first.destination == at(0, 3));
    BOOST_CHECK(first.relay.nodes == std::vector({at(1, 0), at(2, 0)}));
}

BOOST_AUTO_TEST_CASE(md_torus_takes_at_most_a_phase_per_dimension) {
    for_sample_multicasts([](const Torus& torus, const Multicast& multicast) {
        BOOST_CHECK(Spread(torus, Plan::md_torus, multicast).phases <= torus.dimensions());
    });
}

BOOST_AUTO_TEST_CASE(md_torus_broadcast_starts_along_the_lines_through_the_source) {
    const Torus torus({8, 8});
    const auto all = broadcast(torus, torus.node_at({3, 5}));
    std::size_t relayed = 0;
    for (const Worm& worm : plan_multicast(torus, Plan::md_torus, all.source, all.destinations).worms) {
        relayed += worm.relay.nodes.size();
        for (const Node node : worm.destinations) {
            BOOST_CHECK(torus.coordinates(node)[0] == 3 || torus.coordinates(node)[1] == 5);
        }
    }
    BOOST_CHECK(relayed == 7 * 7);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ouro::test
