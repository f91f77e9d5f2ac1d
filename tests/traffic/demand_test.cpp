#include "traffic/demand.hpp"

#include <boost/test/unit_test.hpp>
#include <set>

#include "support/errors.hpp"

namespace ouro {
namespace {

int partner_of(const Torus& torus, const char* pattern, int source) {
    Random random(1, 0);
    return number(make_pattern(torus, {pattern})(torus.node(source), random));
}

/// By node.
std::vector<double> shares_from(const Torus& torus, const Pattern& pattern, int source) {
    constexpr int draws = 100'000;
    Random random(1, 0);
    std::vector<double> shares(torus.node_count());
    for (int draw = 0; draw < draws; ++draw) shares[number(pattern(torus.node(source), random))] += 1.0 / draws;
    return shares;
}

BOOST_AUTO_TEST_CASE(permutations_are_those_of_booksim) {
    const Torus torus({8, 8});
    const int source = 0b100'110;  // (6, 4)
    BOOST_TEST(partner_of(torus, "transpose", source) == 0b110'100);
    BOOST_TEST(partner_of(torus, "bitcomp", source) == 0b011'001);
    BOOST_TEST(partner_of(torus, "bitrev", 0b110'100) == 0b001'011);
    BOOST_TEST(partner_of(torus, "shuffle", source) == 0b001'101);
    BOOST_TEST(partner_of(torus, "tornado", source) == 0b111'001);
    BOOST_TEST(partner_of(torus, "neighbor", source) == 0b101'111);
}

BOOST_AUTO_TEST_CASE(tornado_and_neighbor_follow_each_side_of_an_uneven_torus) {
    const Torus torus({5, 2, 7});
    BOOST_TEST(partner_of(torus, "tornado", 0) == number(torus.node_at({2, 0, 3})));
    BOOST_TEST(partner_of(torus, "neighbor", 69) == 0);
    BOOST_TEST(partner_of(Torus({1}), "shuffle", 0) == 0);
}

BOOST_AUTO_TEST_CASE(pattern_that_does_not_fit_the_shape_is_refused) {
    BOOST_CHECK_THROW(partner_of(Torus({4, 8}), "transpose", 0), BadInput);
    for (const auto* pattern : {"bitcomp", "bitrev", "shuffle"}) {
        BOOST_CHECK_THROW(partner_of(Torus({3, 3}), pattern, 0), BadInput);
    }
    BOOST_CHECK_THROW(partner_of(Torus({1}), "local", 0), BadInput);
    BOOST_CHECK_THROW(partner_of(Torus({3}), "local", 0), BadInput);
}

BOOST_AUTO_TEST_CASE(hot_nodes_get_their_fraction_on_top_of_uniform_traffic) {
    const Torus torus({5});
    const auto pattern =
        make_pattern(torus, {.name = "hotspot", .hotspots = {Node{1}, Node{3}}, .hotspot_fraction = 0.5});
    const std::vector expected{0.1, 0.35, 0.1, 0.35, 0.1};
    const auto shares = shares_from(torus, pattern, 2);
    for (int node = 0; node < 5; ++node) BOOST_CHECK_CLOSE(shares[node], expected[node], 3);
}

BOOST_AUTO_TEST_CASE(local_traffic_has_the_exact_mean_distance) {
    const Torus torus({8, 8});
    const auto pattern = make_pattern(torus, {.name = "local", .local_fraction = 0.8, .local_radius = 2});
    const auto shares = shares_from(torus, pattern, 29);
    double hops = 0;
    for (const Node node : torus.nodes()) hops += shares[number(node)] * torus.distance(Node{29}, node);
    BOOST_CHECK_CLOSE(hops, 192.0 / 85, 1);
    BOOST_TEST(shares[29] == 0);
}

BOOST_AUTO_TEST_CASE(flows_share_their_source_by_rate) {
    const Torus torus({4});
    const std::vector<Flow> flows{{Node{1}, Node{0}, 0}, {Node{1}, Node{2}, 0.125}, {Node{1}, Node{3}, 0.375}};
    const auto demand = flow_demand(torus, flows);
    BOOST_REQUIRE(demand.size() == 1);
    BOOST_TEST(demand.front().load == 0.5);
    const auto shares = shares_from(torus, demand.front().pattern, 1);
    BOOST_TEST(shares[0] == 0);
    BOOST_CHECK_CLOSE(shares[2], 0.25, 2);
}

BOOST_AUTO_TEST_CASE(multicast_goes_to_different_other_nodes_all_as_often) {
    Random random(1, 0);
    std::vector<Node> chosen;
    std::vector<double> times(7);
    int sets_with_repeats = 0;
    for (int draw = 0; draw < 20'000; ++draw) {
        choose_other_nodes(7, Node{2}, 3, random, chosen);
        sets_with_repeats += std::set(chosen.begin(), chosen.end()).size() != 3 ? 1 : 0;
        for (const Node node : chosen) ++times[number(node)];
    }
    BOOST_TEST(sets_with_repeats == 0);
    for (int node = 0; node < 7; ++node) BOOST_CHECK_CLOSE(times[node], node == 2 ? 0 : 10'000, 3);
}

}  // namespace
}  // namespace ouro
