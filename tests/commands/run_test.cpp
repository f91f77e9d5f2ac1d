#include <fmt/format.h>

#include <boost/test/unit_test.hpp>
#include <map>
#include <nlohmann/json.hpp>

#include "commands/sandbox.hpp"
#include "formats/csv_reader.hpp"
#include "topology/plan.hpp"

namespace ouro {
namespace {

BOOST_FIXTURE_TEST_SUITE(run, test::Sandbox)

BOOST_AUTO_TEST_CASE(light_load_is_accepted_and_measured_over_the_window) {
    const auto result = json("ouro run --torus 4x4 --load 0.1 --packet-flits 5 --warmup 500 --cycles 10000");
    const double offered = result["offered_load"];
    const double accepted = result["accepted_load"];
    const auto& unicast = result["unicast"];
    BOOST_CHECK_CLOSE(offered, 0.1, 5);
    BOOST_CHECK_CLOSE(accepted, offered, 1);
    BOOST_CHECK_CLOSE(unicast["messages"].get<double>(), offered * 16 * 10000 / 5, 1e-9);
    BOOST_CHECK_CLOSE(unicast["mean_hops"].get<double>(), 2, 3);
    BOOST_TEST(result["least_accepted_load"].get<double>() < accepted);
    BOOST_TEST(result["saturated"] == false);
    BOOST_TEST(result["cycles"].get<int>() >= 10500);
    BOOST_TEST(result["cycles"].get<int>() < 10600);
    BOOST_TEST(result["multicast"]["messages"] == 0);
    BOOST_TEST(result["format"] == 1);
    BOOST_TEST(result["configuration"]["packet-flits"] == 5);
}

BOOST_AUTO_TEST_CASE(links_carry_exactly_the_flits_of_a_flow) {
    write("flows.csv", "source,destination,rate\n0,2,0.5\n");
    const auto result = json("ouro run --torus 8 --flows flows.csv --warmup 0 --cycles 2000 --links links.csv");
    std::map<std::string, std::int64_t> flits;
    read_csv(path("links.csv"), {{"source", "destination", "flits"}}, [&](const CsvRow& row) {
        flits[fmt::format("{}>{}", row.text("source"), row.text("destination"))] += row.integer("flits");
    });
    BOOST_TEST(flits.size() == 16);
    BOOST_TEST(flits["0>1"] == flits["1>2"]);
    BOOST_TEST(result["flit_hops"] == 2 * flits["0>1"]);
    BOOST_CHECK_CLOSE(static_cast<double>(flits["0>1"]), 4 * result["unicast"]["messages"].get<double>(), 3);
    BOOST_CHECK_CLOSE(result["least_accepted_load"].get<double>(), 0.5, 15);
}

BOOST_AUTO_TEST_CASE(flows_that_overfill_one_link_saturate_and_stall_there) {
    write("flows.csv", "source,destination,rate\n0,2,0.9\n1,2,0.9\n5,4,0.2\n");
    const auto result = json("ouro run --torus 8 --flows flows.csv --cycles 4000 --links links.csv");
    BOOST_TEST(result["saturated"] == true);
    BOOST_CHECK_CLOSE(result["accepted_load"].get<double>(), 1.2 / 8, 10);
    std::map<std::int64_t, std::int64_t> stalls;
    read_csv(path("links.csv"), {{"source", "stalls"}},
             [&](const CsvRow& row) { stalls[row.integer("source")] += row.integer("stalls"); });
    BOOST_TEST(stalls[1] > 1000);
    BOOST_TEST(stalls[5] == 0);
}

BOOST_AUTO_TEST_CASE(run_far_past_saturation_ends_says_so_and_gives_no_latency_of_the_survivors) {
    const std::string line = "ouro run --torus 16 --traffic tornado --load 1 --warmup 2000 --cycles 1000";
    const auto result = json(line);
    BOOST_TEST(result["saturated"] == true);
    BOOST_CHECK_CLOSE(result["offered_load"].get<double>(), 1, 5);
    BOOST_TEST(result["accepted_load"].get<double>() < 1.05 / 7);
    BOOST_TEST(result["unicast"]["latency"]["p50"].is_null());
    BOOST_TEST(result["unicast"]["network_latency"]["p50"].get<int>() > 14);
    BOOST_TEST(result["least_served_share"].get<double>() < 1.01 / 7);
    BOOST_TEST(result["converged"] == false);
    BOOST_TEST(shell(line).out.find("Saturated") != std::string::npos);
}

BOOST_AUTO_TEST_CASE(short_window_tells_saturation_from_a_network_that_is_filling) {
    BOOST_TEST(json("ouro run --torus 64 --load 0.03 --packet-flits 1 --warmup 0 --cycles 30")["saturated"] == false);
    BOOST_TEST(json("ouro run --torus 16 --load 1 --packet-flits 1 --warmup 0 --cycles 30")["saturated"] == true);
    BOOST_TEST(json("ouro run --torus 4 --warmup 0 --cycles 1")["saturated"] == false);
}

BOOST_AUTO_TEST_CASE(bursts_raise_latency_at_the_same_load) {
    const std::string line = "ouro run --torus 4x4 --load 0.25 --port-model one --cycles 6000";
    const auto bursty = json(line + " --burst 16");
    BOOST_CHECK_CLOSE(bursty["offered_load"].get<double>(), 0.25, 15);
    BOOST_TEST(bursty["saturated"] == false);
    BOOST_TEST(bursty["unicast"]["latency"]["mean"].get<double>() >
               json(line)["unicast"]["latency"]["mean"].get<double>());
}

BOOST_AUTO_TEST_CASE(everything_drains_after_an_overload_of_long_worms_for_every_plan) {
    for (const auto plan : plan_names()) {
        for (const auto* network : {"--torus 4x5", "--torus 3x2x3 --port-model one --vc-depth 2"}) {
            const auto result = json(fmt::format(
                "ouro run {} --plan {} --load 1 --packet-flits 40 --multicast-fraction 0.3 --destinations 9 "
                "--warmup 0 --cycles 2000 --deliveries out.csv",
                network, plan));
            BOOST_TEST(result["saturated"] == true);
            std::map<std::int64_t, int> copies;
            read_csv(path("out.csv"), {{"message"}}, [&](const CsvRow& row) { ++copies[row.integer("message")]; });
            std::map<int, int> messages;
            for (const auto& [message, count] : copies) ++messages[count];
            BOOST_TEST(messages[1] > 50);
            BOOST_TEST(messages[9] > 20);
            BOOST_TEST(messages.size() == 2);
        }
    }
}

BOOST_AUTO_TEST_CASE(same_seed_gives_the_same_bytes_whoever_observes) {
    const std::string line =
        "ouro run --torus 3x4 --load 0.3 --multicast-fraction 0.2 --burst 3 --warmup 100 "
        "--cycles 1000 --deliveries - ";
    const auto first = shell(line + "--json first.json").out;
    BOOST_TEST(first.size() > 10'000);
    BOOST_TEST((shell(line + "--json again.json --links links.csv --wave wave.fst").out == first));
    BOOST_TEST(read("again.json") == read("first.json"));
    BOOST_TEST((shell(line + "--seed 2").out != first));
}

BOOST_AUTO_TEST_CASE(memory_does_not_grow_with_the_cycles_past_saturation) {
    write("flows.csv", "source,destination,rate\n0,1,1\n2,1,1\n");
    for (const std::string traffic : {"--load 1 --multicast-fraction 0.5 --plan u-torus", "--flows flows.csv"}) {
        const auto line = "ouro run --torus 5 --port-model one --packet-flits 2 " + traffic + " --cycles ";
        const auto brief = shell(line + "10000");
        const auto lengthy = shell(line + "200000");
        BOOST_TEST(lengthy.out.find("Saturated") != std::string::npos);
        BOOST_TEST(lengthy.peak_kilobytes < brief.peak_kilobytes + 1500);
    }
}

BOOST_AUTO_TEST_CASE(run_past_its_limit_fails_and_writes_nothing) {
    const auto outcome = shell("ouro run --torus 4 --max-cycles 100 --json out.json --deliveries out.csv");
    BOOST_TEST(outcome.exit_code == 1);
    BOOST_TEST(outcome.err.find("100 cycles") != std::string::npos);
    BOOST_TEST(shell("ls -A").out == "");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace ouro
