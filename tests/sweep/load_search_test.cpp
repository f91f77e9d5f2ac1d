#include "sweep/load_search.hpp"

#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <cmath>
#include <random>

#include "sweep/saturation_load.hpp"

namespace ouro {
namespace {

/// Searches a curve whose latency is `latency_at` a load below `pole`. A short run is off by `noise` of its waiting.
Curve searched_curve(double pole, const std::function<double(double)>& latency_at, double noise = 0, int seed = 0) {
    std::mt19937 random(seed);
    Curve curve{{}, Torus({8, 8}), Curve::Generators{.flits = 4, .copies = 1, .flit_hop_limit = 1'000'000}};
    const auto run = [&](std::vector<LoadPoint> round) {
        for (auto& point : round) {
            RunResult& result = point.result.emplace(RunResult{.saturated = point.load >= pole});
            result.window_cycles = std::llround(1000 / *point.load);
            result.window_flit_hops = 4 * 64'000;
            const double deviation =
                (latency_at(*point.load) - 10) * noise / (point.role == LoadPoint::Role::deciding ? 4 : 1);
            if (!result.saturated) {
                result.all.latency.mean = latency_at(*point.load) + deviation * std::normal_distribution()(random);
                result.all.latency.ci95 = 1.96 * deviation;
            }
            curve.points.push_back(point);
        }
        std::ranges::sort(curve.points, {}, &LoadPoint::load);
        BOOST_REQUIRE(curve.points.size() < 36);
        return !round.empty();
    };
    while (run(searching_points(curve))) {
    }
    run(filling_points(std::array{&std::as_const(curve)}));
    return curve;
}

/// It saturates at two thirds of the pole.
Curve searched_queue(double pole, double noise = 0, int seed = 0) {
    return searched_curve(
        pole, [pole](double load) { return 10 / (1 - load / pole); }, noise, seed);
}

Crossing crossing_of(const Curve& curve) {
    return saturation_of(curve).value().crossing.value();
}

BOOST_AUTO_TEST_CASE(the_search_finds_saturation_wherever_it_lies_and_runs_no_load_twice) {
    for (int step = 0; step < 37; ++step) {
        const double pole = 0.01 * std::pow(1.148, step);
        const auto curve = searched_queue(pole);
        const auto crossing = crossing_of(curve);
        BOOST_CHECK_CLOSE(crossing.load, pole * 2 / 3, 1);
        BOOST_TEST(crossing.above - crossing.below <= 0.03 * crossing.above);
        BOOST_CHECK(std::ranges::adjacent_find(curve.points, {}, &LoadPoint::load) == curve.points.end());
        for (std::size_t next = 1; curve.points[next].load < crossing.load; ++next) {
            BOOST_TEST(*curve.points[next].load - *curve.points[next - 1].load <= 0.26 * crossing.load);
        }
    }
}

BOOST_AUTO_TEST_CASE(the_interval_holds_saturation_for_steep_curves_and_for_cliffs) {
    for (int step = 0; step < 20; ++step) {
        const double at = 0.05 * std::pow(1.15, step);
        const auto steep = crossing_of(
            searched_curve(1.1 * at, [at](double load) { return 10 + 2 * load / at + 18 * std::pow(load / at, 12); }));
        const auto cliff = crossing_of(searched_curve(at, [at](double load) { return 10 + 10 * load / at; }));
        for (const Crossing& crossing : {steep, cliff}) {
            BOOST_TEST(crossing.below <= 1.001 * at);
            BOOST_TEST(crossing.above >= 0.999 * at);
            BOOST_TEST(crossing.above - crossing.below <= 0.04 * at);
        }
    }
}

BOOST_AUTO_TEST_CASE(the_interval_allows_for_chance) {
    for (const double noise : {0.03, 0.15}) {
        int held = 0;
        for (int seed = 0; seed < 200; ++seed) {
            const double pole = 0.2 + 0.001 * seed;
            const auto crossing = crossing_of(searched_queue(pole, noise, seed));
            held += crossing.below <= pole * 2 / 3 && pole * 2 / 3 <= crossing.above ? 1 : 0;
            BOOST_TEST(crossing.above - crossing.below <= 0.18 * crossing.load);
        }
        BOOST_TEST(held >= 180);
    }
}

BOOST_AUTO_TEST_CASE(a_curve_that_bears_the_full_load_has_no_saturation) {
    const auto curve = searched_queue(2);
    BOOST_TEST(!saturation_of(curve).value().crossing);
    BOOST_TEST(*curve.points.back().load == 1);
}

}  // namespace
}  // namespace ouro
