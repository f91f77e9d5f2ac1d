#include "workloads/redistribution/planner/pace.hpp"

#include <boost/test/unit_test.hpp>

namespace ouro::redistribution {

BOOST_AUTO_TEST_CASE(pace_halves_on_a_shared_link_and_a_rank_sends_once_it_has_received) {
    // Both flow at half speed until place 0 has its 10 elements, at 20. It then sends 100 on a free link.
    const std::vector<RoutedMessage> first{{1, 30, {0}}, {0, 10, {0}}};
    const std::vector<RoutedMessage> second{{1, 100, {1}}, {0, 0, {}}};
    const std::vector<RoutedStep> steps{first, second};
    const std::vector receivers{0, 1};
    BOOST_TEST(estimated_pace(std::span(steps).first(1), receivers, 2).last == 40);
    BOOST_TEST(estimated_pace(steps, receivers, 2).last == 120);
}

}  // namespace ouro::redistribution
