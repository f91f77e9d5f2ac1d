#include <boost/test/unit_test.hpp>
#include <nlohmann/json.hpp>

#include "commands/sandbox.hpp"

namespace ouro {
namespace {

BOOST_FIXTURE_TEST_SUITE(run_length, test::Sandbox)

BOOST_AUTO_TEST_CASE(run_goes_on_until_its_mean_is_as_precise_as_asked) {
    const auto rough = json("ouro run --torus 6 --load 0.5");
    const auto fine = json("ouro run --torus 6 --load 0.5 --precision 0.005");
    BOOST_TEST(rough["converged"] == true);
    BOOST_TEST(fine["converged"] == true);
    BOOST_TEST(fine["window_cycles"] > rough["window_cycles"]);
    const auto& latency = fine["all"]["latency"];
    BOOST_TEST(latency["ci95"].get<double>() <= 0.005 * latency["mean"].get<double>());
}

BOOST_AUTO_TEST_CASE(window_that_a_run_found_gives_the_same_figures_when_it_is_given) {
    const std::string line = "ouro run --torus 5 --load 0.2 --packet-flits 16 --multicast-fraction 0.2";
    const auto found = json(line);
    const auto given =
        json(line + " --warmup " + found["window_start"].dump() + " --cycles " + found["window_cycles"].dump());
    for (const auto* key : {"/accepted_load", "/window_flit_hops", "/multicast/latency/mean", "/unicast/latency/p99"}) {
        BOOST_TEST(found[Json::json_pointer(key)] == given[Json::json_pointer(key)]);
    }
}

BOOST_AUTO_TEST_CASE(each_limit_ends_a_run_that_has_not_converged) {
    for (const std::string limit : {"--flit-hop-limit 100000", "--latency-limit 5", "--max-cycles 50000"}) {
        const auto result = json("ouro run --torus 6 --load 0.5 --precision 0.0001 " + limit);
        BOOST_TEST(result["converged"] == false);
        BOOST_TEST(result["cycles"] < 50'000);
    }
    BOOST_TEST(json("ouro run --torus 4 --load 0")["cycles"] < 20'000);
}

BOOST_AUTO_TEST_CASE(long_packets_past_saturation_are_found_saturated) {
    const auto result = json("ouro run --torus 16 --packet-flits 1024 --load 0.6 --flit-hop-limit 2e6");
    BOOST_TEST(result["saturated"] == true);
    BOOST_TEST(result["accepted_load"].get<double>() < 0.5);
}

BOOST_AUTO_TEST_CASE(given_window_gets_no_interval_that_it_cannot_support) {
    BOOST_TEST(json("ouro run --torus 4x4 --cycles 10000")["all"]["latency"]["ci95"].is_number());
    const auto bursts = json("ouro run --torus 4x4 --burst 256 --cycles 10000");
    BOOST_TEST(bursts["all"]["latency"]["ci95"].is_null());
    BOOST_TEST(bursts["converged"] == false);
    BOOST_TEST(bursts["configuration"]["warmup"] == 2000);
}

BOOST_AUTO_TEST_CASE(windows_counters_divide_by_its_messages) {
    const auto result = json("ouro run --torus 4x4 --warmup 5000 --cycles 5000");
    BOOST_CHECK_CLOSE(result["window_flit_hops"].get<double>() / result["all"]["messages"].get<double>(),
                      4 * result["all"]["mean_hops"].get<double>(), 1);
}

BOOST_AUTO_TEST_CASE(source_that_offers_little_is_not_the_least_served) {
    write("flows.csv", "source,destination,rate\n0,2,0.9\n1,2,0.9\n5,4,0.002\n");
    const auto result = json("ouro run --torus 8 --port-model one --flows flows.csv");
    BOOST_TEST(result["least_served_source"] < 2);
    BOOST_TEST(result["least_served_share"].get<double>() < 0.6);
    BOOST_TEST(json("ouro run --load 0.001 --multicast-fraction 1 --cycles 2000")["least_served_share"] == 1);
}

BOOST_AUTO_TEST_CASE(backlog_that_drains_after_a_short_window_was_not_served_in_it) {
    write("flows.csv", "source,destination,rate\n0,2,0.9\n1,2,0.9\n");
    const auto result = json("ouro run --torus 8 --flows flows.csv --warmup 0 --cycles 500");
    BOOST_TEST(result["least_served_share"].get<double>() < 0.6);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace ouro
