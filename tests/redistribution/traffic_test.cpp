#include <boost/test/unit_test.hpp>

#include "redistribution/problems.hpp"
#include "workloads/redistribution/runs.hpp"

namespace ouro::redistribution {

BOOST_AUTO_TEST_SUITE(counting)

BOOST_AUTO_TEST_CASE(traffic_equals_a_count_element_by_element) {
    RandomProblems random(1);
    for (int trial = 0; trial < 300; ++trial) {
        const Problem problem = trial % 2 == 0 ? random.small()
                                               : line(random.up_to(9), random.up_to(9), random.up_to(99),
                                                      random.up_to(99), random.up_to(20'000) - 1);
        Traffic counted(problem.places(), std::vector<Count>(problem.places()));
        for_each_element(problem, [&](Count, int source, int target) { ++counted[source][target]; });
        BOOST_REQUIRE_MESSAGE(traffic_of(problem) == counted, described(problem));
    }
}

BOOST_AUTO_TEST_CASE(traffic_of_the_longest_array_is_its_whole_periods_and_the_rest) {
    const Count period = std::lcm<Count>(7 * 987, 12 * 610);
    const Count elements = max_elements - 1;
    const Traffic all = traffic_of(line(7, 12, 987, 610, elements));
    const Traffic one = traffic_of(line(7, 12, 987, 610, period));
    const Traffic rest = traffic_of(line(7, 12, 987, 610, elements % period));
    for (int p = 0; p < 7; ++p) {
        for (int q = 0; q < 12; ++q) BOOST_CHECK_EQUAL(all[p][q], elements / period * one[p][q] + rest[p][q]);
    }
}

BOOST_AUTO_TEST_CASE(blocks_beyond_32_bits_are_counted_as_a_walk_over_their_runs_finds) {
    const Problem problem = line(5, 3, (Count{1} << 47) + 5, (Count{1} << 48) - 3, max_elements);
    const Traffic traffic = traffic_of(problem);
    for (int p = 0; p < 5; ++p) {
        std::vector<Count> walked(5);
        Runs runs(max_elements, problem.from.axes[0], p, problem.to.axes[0]);
        for (Run run = runs.next(); run.length > 0; run = runs.next()) walked[run.peer] += run.length;
        BOOST_CHECK(walked == traffic[p]);
    }
}

BOOST_AUTO_TEST_CASE(a_run_spans_every_block_that_goes_to_the_same_peer) {
    Runs runs(4'000'000, {1, 4}, 2, {1'000'000, 4});
    for (int peer = 0; peer < 4; ++peer) {
        const Run run = runs.next();
        BOOST_CHECK(run.first == peer * 250'000 && run.length == 250'000 && run.peer == peer);
    }
    BOOST_CHECK_EQUAL(runs.next().length, 0);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ouro::redistribution
