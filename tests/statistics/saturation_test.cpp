#include "statistics/saturation.hpp"

#include <boost/test/unit_test.hpp>

namespace ouro {
namespace {

/// 64 sources that each create 1,000 messages between censuses. The first `behind` of them have these backlogs.
bool saturated_with(int behind, std::uint64_t second_backlog, std::uint64_t third_backlog, double dispersion = 1) {
    Census second(64, {1000, 1000});
    Census third(64, {2000, 2000});
    for (int node = 0; node < behind; ++node) {
        second[node].finished -= second_backlog;
        third[node].finished -= third_backlog;
    }
    return backlog_keeps_growing(Census(64), second, third, dispersion);
}

BOOST_AUTO_TEST_CASE(slow_growth_everywhere_or_one_starved_source_is_saturation) {
    BOOST_TEST(saturated_with(64, 25, 50));
    BOOST_TEST(saturated_with(1, 100, 200));
}

BOOST_AUTO_TEST_CASE(backlog_that_levels_off_or_is_a_few_bursts_is_not_saturation) {
    BOOST_TEST(!saturated_with(64, 200, 200));
    BOOST_TEST(!saturated_with(64, 0, 200));
    BOOST_TEST(!saturated_with(1, 20, 40));
    BOOST_TEST(!saturated_with(1, 100, 200, 32));
    BOOST_TEST(!saturated_with(64, 25, 50, 32));
}

}  // namespace
}  // namespace ouro
