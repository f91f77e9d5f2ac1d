#include "sweep/load_search.hpp"

#include <algorithm>
#include <boost/test/unit_test.hpp>

namespace ouro {
namespace {

/// Searches a curve whose latency is 10 / (1 - load / pole), which saturates at two thirds of the pole.
Curve searched_curve(double pole) {
    Curve curve{{}, Torus({8, 8}), Curve::Generators{4, 1}};
    for (auto round = next_points(curve); !round.empty(); round = next_points(curve)) {
        for (auto& point : round) {
            const bool saturated = point.load >= pole;
            point.result = Measured{.saturated = saturated, .flit_hops = 16'000, .all = {.count = 1000}};
            point.result->all.latency = saturated ? 5000 : 10 / (1 - *point.load / pole);
            curve.points.push_back(point);
        }
        std::ranges::sort(curve.points, {}, &LoadPoint::load);
        BOOST_REQUIRE(curve.points.size() < 30);
    }
    return curve;
}

BOOST_AUTO_TEST_CASE(the_search_finds_saturation_wherever_it_lies_and_runs_no_load_twice) {
    for (int step = 0; step < 37; ++step) {
        const double pole = 0.01 * std::pow(1.148, step);
        const auto curve = searched_curve(pole);
        const auto crossing = saturation_of(curve).value().crossing.value();
        BOOST_CHECK_CLOSE(crossing.load, pole * 2 / 3, 1);
        BOOST_TEST(crossing.above - crossing.below <= 0.03 * crossing.above);
        BOOST_CHECK(std::ranges::adjacent_find(curve.points, {}, &LoadPoint::load) == curve.points.end());
        for (std::size_t next = 1; curve.points[next].load < crossing.above; ++next) {
            BOOST_TEST(*curve.points[next].load - *curve.points[next - 1].load <= 0.26 * crossing.load);
        }
    }
}

BOOST_AUTO_TEST_CASE(a_curve_that_bears_the_full_load_has_no_saturation) {
    const auto curve = searched_curve(2);
    BOOST_TEST(!saturation_of(curve).value().crossing);
    BOOST_TEST(*curve.points.back().load == 1);
}

}  // namespace
}  // namespace ouro
