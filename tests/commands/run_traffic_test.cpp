#include <boost/test/unit_test.hpp>
#include <nlohmann/json.hpp>

#include "commands/sandbox.hpp"
#include "formats/csv_reader.hpp"

namespace ouro {
namespace {

BOOST_FIXTURE_TEST_SUITE(run_traffic, test::Sandbox)

BOOST_AUTO_TEST_CASE(mixed_lengths_offer_the_load_in_flits) {
    const auto result = json("ouro run --torus 4x4 --packet-mix '1:0.8 5:0.2' --load 0.18");
    BOOST_CHECK_CLOSE(result["accepted_load"].get<double>(), 0.18, 3);
    BOOST_CHECK_CLOSE(result["all"]["messages"].get<double>(), 0.1 * 16 * result["window_cycles"].get<double>(), 3);
}

BOOST_AUTO_TEST_CASE(lone_round_trip_is_the_request_the_service_and_the_reply) {
    const std::string line = "ouro run --torus 8 --traffic tornado --load 1e-6 --packet-flits ";
    const auto one_way = [&](const char* flits) { return json(line + flits)["all"]["latency"]["p50"].get<int>(); };
    BOOST_TEST(json(line + "1 --reply-flits 9 --service-cycles 50")["round_trip"]["p50"] ==
               one_way("1") + 50 + one_way("9"));
}

BOOST_AUTO_TEST_CASE(closed_loop_at_full_load_obeys_littles_law) {
    for (const int outstanding : {1, 6}) {
        const auto result =
            json("ouro run --torus 3x3 --load 1 --packet-flits 1 --reply-flits 7 --service-cycles 10 --outstanding " +
                 std::to_string(outstanding));
        BOOST_TEST(result["saturated"] == false);
        const double requests_per_cycle = result["accepted_load"].get<double>() / (1 + 7);
        BOOST_CHECK_CLOSE(requests_per_cycle * result["round_trip"]["mean"].get<double>(), outstanding, 2);
    }
}

BOOST_AUTO_TEST_CASE(every_destination_of_a_multicast_replies) {
    const auto result =
        json("ouro run --torus 3x3 --multicast-fraction 1 --destinations 2:6 --reply-flits 1 --load 0.05");
    BOOST_CHECK_CLOSE(result["unicast"]["messages"].get<double>(), 4 * result["multicast"]["messages"].get<double>(),
                      4);
    BOOST_TEST(result["round_trip"]["mean"] > result["multicast"]["latency"]["mean"]);
}

BOOST_AUTO_TEST_CASE(flows_that_switch_are_measured_over_whole_periods_or_their_whole_story) {
    const std::string header = "source,destination,rate,on_cycle,off_cycle,period_cycles\n";
    write("periodic.csv", header + "0,1,0.8,15000,16000,20000\n");
    write("once.csv", header + "0,1,0.6,,20000,\n0,2,0.6,20000,30000,\n");
    BOOST_CHECK_CLOSE(json("ouro run --torus 4 --flows periodic.csv")["offered_load"].get<double>(), 0.04 / 4, 5);
    const auto once = json("ouro run --torus 4 --flows once.csv");
    BOOST_TEST(once["window_cycles"] == 30'000);
    BOOST_CHECK_CLOSE(once["all"]["mean_hops"].get<double>(), 4.0 / 3, 3);

    write("bad.csv", header + "0,1,0.5,30,20,\n");
    check_refused("ouro run --flows bad.csv", "bad.csv:2: on_cycle: expected a whole number from 0 to 19");
}

BOOST_AUTO_TEST_CASE(sources_have_a_row_each) {
    write("flows.csv", "source,destination,rate\n1,2,0.4\n");
    const auto result = json("ouro run --torus 3 --flows flows.csv --sources sources.csv");
    BOOST_TEST(read("sources.csv").starts_with("node,offered_load,accepted_load,latency\n0,0,0,\n1,"));
    read_csv(path("sources.csv"), {{"node", "accepted_load", "latency"}}, [&](const CsvRow& row) {
        if (row.integer("node") != 1) return;
        BOOST_CHECK_CLOSE(row.real("accepted_load", 0, 1), 3 * result["accepted_load"].get<double>(), 1e-9);
        BOOST_TEST(row.real("latency", 0, 100) == result["all"]["latency"]["mean"].get<double>());
    });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace ouro
