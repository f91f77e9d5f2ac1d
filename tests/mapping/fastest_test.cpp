#include "mapping/fastest.hpp"

#include <boost/test/unit_test.hpp>
#include <set>

#include "mapping/graphs.hpp"

namespace ouro::test {
namespace {

/// Ranks that send 100 messages along each of `exchanges`, both ways, and never ran.
mapping::Profile profile_with(const Exchanges& exchanges) {
    mapping::Profile profile{.flit_bytes = 4};
    for (const auto& [one, other, bytes] : exchanges) {
        profile.flows.push_back({one, other, 100, static_cast<double>(bytes) / 2});
        profile.flows.push_back({other, one, 100, static_cast<double>(bytes) / 2});
    }
    return profile;
}

std::size_t nodes_used_by_stencil(double work) {
    const Exchanges exchanges = stencil({4, 4}, true, 80'000);
    auto problem = on_equal_nodes(16, exchanges, Torus({4, 4}), 16);
    problem.work.assign(16, work);
    const auto nodes = map_for_time(problem, profile_with(exchanges), {.effort = 0.05}).mapping;
    return std::set(nodes.begin(), nodes.end()).size();
}

}  // namespace

BOOST_AUTO_TEST_SUITE(fastest)

BOOST_AUTO_TEST_CASE(ranks_that_mostly_compute_get_a_node_each_and_those_that_mostly_talk_share_one) {
    BOOST_TEST(nodes_used_by_stencil(1e6) == 16);
    BOOST_TEST(nodes_used_by_stencil(100) == 1);
}

BOOST_AUTO_TEST_CASE(a_placement_that_is_as_good_as_any_stays) {
    const Exchanges exchanges = stencil({4}, true, 80'000);
    auto problem = on_equal_nodes(4, exchanges, Torus({4}));
    const mapping::Mapping turned{Node{2}, Node{3}, Node{0}, Node{1}};
    BOOST_TEST((map_for_time(problem, profile_with(exchanges), {.effort = 0.05, .current = turned}).mapping == turned));
}

BOOST_AUTO_TEST_CASE(a_placement_that_has_run_is_not_given_up_for_a_slight_gain) {
    const Exchanges exchanges = stencil({8}, true, 800);
    auto problem = on_equal_nodes(8, exchanges, Torus({8}));
    problem.work.assign(8, 1e6);
    auto swapped = problem.rank_order();
    std::swap(swapped[1], swapped[5]);
    const auto result = map_for_time(problem, profile_with(exchanges), {.effort = 0.05, .current = swapped});
    BOOST_TEST((result.mapping == swapped));
}

BOOST_AUTO_TEST_CASE(flows_that_share_a_link_add_up_on_it) {
    const auto problem = on_equal_nodes(4, {}, Torus({8}));
    const mapping::Profile profile{.flows = {{0, 2, 0, 400}, {1, 3, 0, 800}, {3, 0, 0, 40}}, .flit_bytes = 4};
    BOOST_TEST(demand_of(profile, problem, problem.rank_order()).busiest_link == 300);
    BOOST_TEST(demand_of(profile, problem, {Node{0}, Node{2}, Node{1}, Node{3}}).busiest_link == 200);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ouro::test
