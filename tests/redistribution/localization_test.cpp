#include <boost/test/unit_test.hpp>
#include <set>

#include "redistribution/problems.hpp"
#include "workloads/redistribution/planner/assignment.hpp"
#include "workloads/redistribution/planner/schedule.hpp"

namespace ouro::redistribution {

BOOST_AUTO_TEST_SUITE(localization)

BOOST_AUTO_TEST_CASE(no_permutation_carries_more_than_the_heaviest) {
    RandomProblems random(5);
    for (int trial = 0; trial < 200; ++trial) {
        const Count places = random.up_to(6);
        Traffic traffic(places, std::vector<Count>(places));
        for (auto& sent : traffic) std::generate(sent.begin(), sent.end(), [&] { return random.up_to(trial + 1) - 1; });
        const auto carried_by = [&](const std::vector<int>& targets) {
            Count sum = 0;
            for (int source = 0; source < places; ++source) sum += traffic[source][targets[source]];
            return sum;
        };
        const auto heaviest = heaviest_permutation(traffic);
        std::vector<int> targets(places);
        std::iota(targets.begin(), targets.end(), 0);
        BOOST_REQUIRE(std::is_permutation(targets.begin(), targets.end(), heaviest.begin()));
        Count most = 0;
        do {
            most = std::max(most, carried_by(targets));
        } while (std::next_permutation(targets.begin(), targets.end()));
        BOOST_REQUIRE_EQUAL(carried_by(heaviest), most);
    }
}

BOOST_AUTO_TEST_CASE(the_named_element_stays_on_its_rank_and_no_rank_gets_two_targets) {
    RandomProblems random(6);
    for (int trial = 0; trial < 400; ++trial) {
        const Problem given = random.small();
        const Count named = random.up_to(given.elements[0] * given.elements[1]) - 1;
        const Problem problem = localized(given, Keep::element, named);
        BOOST_TEST_INFO_SCOPE(described(problem));
        BOOST_REQUIRE_EQUAL(std::set(problem.to.ranks.begin(), problem.to.ranks.end()).size(), given.to.ranks.size());
        Count stay = 0;
        for_each_element(problem, [&](Count index, int source, int target) {
            if (index == named) BOOST_REQUIRE_EQUAL(problem.from.ranks[source], problem.to.ranks[target]);
            if (problem.from.ranks[source] == problem.to.ranks[target]) ++stay;
        });
        BOOST_REQUIRE_EQUAL(kept_elements(problem, traffic_of(problem)), stay);
    }
}

BOOST_AUTO_TEST_CASE(keeping_an_element_keeps_as_much_on_every_rank_and_drops_its_step) {
    // Elements 0 to 2 travel together, 3 and 4, and 5 alone.
    for (const auto& [element, run] : {std::pair{1, 3}, {4, 2}, {5, 1}}) {
        const Problem problem = localized(line(16, 16, 3, 5, 240), Keep::element, element);
        const Traffic traffic = traffic_of(problem);
        for (int source = 0; source < 16; ++source)
            BOOST_CHECK_EQUAL(traffic[source][problem.to.place_of(source)], run);
        BOOST_CHECK((Schedule(problem, Method::ring).figures() == Figures{6, 15 - run}));
    }
}

BOOST_AUTO_TEST_CASE(keeping_the_most_relabels_nothing_where_that_gains_nothing) {
    const Problem problem = line(16, 16, 2, 64, 1024);
    BOOST_CHECK(localized(problem, Keep::most).to.ranks == problem.to.ranks);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ouro::redistribution
