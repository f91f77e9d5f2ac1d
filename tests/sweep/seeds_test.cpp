// Quick versions of scripts/check-statistics.
#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <nlohmann/json.hpp>

#include "commands/sandbox.hpp"

namespace ouro {
namespace {

BOOST_FIXTURE_TEST_SUITE(seeds, test::Sandbox)

BOOST_AUTO_TEST_CASE(intervals_hold_the_mean_of_all_seeds_about_19_times_in_20) {
    const auto study = json("ouro sweep --torus 6 --load 0.5 --seed $(seq -s, 50)");
    const double mean = study["pooled"][0]["points"][0]["latency"];
    const auto held_within = [&](double share) {
        return std::count_if(study["curves"].begin(), study["curves"].end(), [&](const Json& curve) {
            const auto& point = curve["points"][0];
            return std::abs(point["latency"].get<double>() - mean) <= share * point["latency_ci95"].get<double>();
        });
    };
    BOOST_TEST(held_within(1) >= 43);
    BOOST_TEST(held_within(0.4) <= 40);
}

BOOST_AUTO_TEST_CASE(seeds_agree_on_saturation_and_are_pooled_into_one_curve) {
    const auto study = json("ouro sweep --torus 6 --port-model one --seed 1,2,3");
    BOOST_REQUIRE(study["pooled"].size() == 1);
    const auto& pooled = study["pooled"][0];
    BOOST_TEST(pooled["points"].size() >= 9);
    BOOST_TEST(pooled["saturation_below"] < pooled["saturation_load"]);
    for (const auto& curve : study["curves"]) {
        BOOST_CHECK_CLOSE(curve["saturation_load"].get<double>(), pooled["saturation_load"].get<double>(), 3);
        BOOST_TEST(curve["saturation_below"] < pooled["saturation_above"]);
        BOOST_TEST(curve["saturation_above"] > pooled["saturation_below"]);
    }
    BOOST_TEST(read("study/pooled.csv").starts_with("curve,torus,port_model,load,seeds,"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace ouro
