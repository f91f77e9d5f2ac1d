#include <boost/test/unit_test.hpp>
#include <map>
#include <nlohmann/json.hpp>

#include "commands/sandbox.hpp"
#include "formats/csv_reader.hpp"

namespace ouro {
namespace {

struct TraceFixture : test::Sandbox {
    struct Copy {
        std::int64_t destination;
        std::int64_t created;
        std::int64_t delivered;
    };

    Json play(const std::string& rows) {
        write("trace.csv", "cycle,source,destinations,bytes,after\n" + rows);
        return play_file();
    }
    Json play_file() {
        auto result = json("ouro run --torus 3x4 --trace trace.csv --deliveries out.csv");
        read_csv(path("out.csv"), {{"message", "source", "destination", "created", "delivered"}},
                 [&](const CsvRow& row) {
                     copies[row.integer("message")].push_back(
                         {row.integer("destination"), row.integer("created"), row.integer("delivered")});
                 });
        return result;
    }
    void check_trace_refused(const std::string& rows, std::string_view cause) {
        write("trace.csv", "cycle,source,destinations,bytes,after\n" + rows);
        write("out.csv", "precious");
        check_refused("ouro run --trace trace.csv --deliveries out.csv --wave wave.fst", cause);
    }

    /// By message, in the order of their arrival.
    std::map<std::int64_t, std::vector<Copy>> copies;
};

BOOST_FIXTURE_TEST_SUITE(run_trace, TraceFixture)

BOOST_AUTO_TEST_CASE(each_destination_gets_one_copy_even_the_sender_and_even_of_nothing) {
    const auto result = play("50,0,5 7 5 0,33\n\n9,3,all,100\n0,4,4,8\n7,1,2 2,0\n");
    BOOST_TEST(copies[0].size() == 3);
    BOOST_TEST(copies[1].size() == 11);
    BOOST_TEST(copies[2].at(0).destination == 4);
    BOOST_TEST(copies[3].size() == 1);
    BOOST_TEST(copies[3].at(0).created == 7);
    BOOST_TEST(result["unicast"]["messages"] == 2);
    BOOST_TEST(result["unicast"]["mean_hops"] == 0.5);
    BOOST_TEST(result["multicast"]["latency"]["max"] ==
               std::max(copies[0].back().delivered - 50, copies[1].back().delivered - 9));
}

BOOST_AUTO_TEST_CASE(message_is_created_at_its_cycle_or_when_the_last_that_it_awaits_has_arrived) {
    play("0,6,1,8,1 2\n0,0,all,400\n0,2,3,4\n9000,6,1,8,0\n5,6,1,8\n");
    BOOST_TEST(copies[0].at(0).created == copies[1].back().delivered);
    BOOST_TEST(copies[3].at(0).created == 9000);
    BOOST_TEST(copies[4].at(0).delivered < copies[0].at(0).created);
}

BOOST_AUTO_TEST_CASE(backlog_keeps_its_order_and_its_creation_times) {
    std::string rows;
    for (int row = 0; row < 100; ++row) rows += "3,0,1,64\n";
    const auto result = play(rows);
    for (int row = 1; row < 100; ++row) BOOST_TEST(copies[row].at(0).delivered > copies[row - 1].at(0).delivered);
    BOOST_TEST(result["unicast"]["latency"]["max"] == copies[99].at(0).delivered - 3);
    BOOST_TEST(result["unicast"]["network_latency"]["max"].get<int>() < 30);
}

BOOST_AUTO_TEST_CASE(idle_cycles_are_skipped) {
    const auto result = play("0,0,5,64\n100000000000000,0,5,64\n");
    BOOST_TEST(result["cycles"] == 100'000'000'000'000 + copies[0].at(0).delivered);
}

BOOST_AUTO_TEST_CASE(trace_without_messages_takes_no_time) {
    BOOST_TEST(play("")["cycles"] == 0);
}

BOOST_AUTO_TEST_CASE(causes_take_the_place_of_the_cycle) {
    write("trace.csv",
          "cycle,source,destinations,bytes,causes\n"
          "99,0,1 6,400,start+5\n99,1,2,0,got0+7\n99,0,2,0,sent0+30 start+9\n");
    play_file();
    BOOST_TEST(copies[0].at(0).created == 5);
    BOOST_TEST(copies[1].at(0).created == std::ranges::find(copies[0], 1, &Copy::destination)->delivered + 7);
    BOOST_TEST(copies[2].at(0).created == 35);

    write("trace.csv", "cycle,source,destinations,bytes,causes\n0,0,1,8,\n0,2,1,8,got0+7\n");
    check_refused("ouro run --trace trace.csv", "trace.csv:3: causes: message 0 does not go to node 2");
}

BOOST_AUTO_TEST_CASE(rows_own_plan_holds_unless_one_is_given) {
    write("plain.csv", "cycle,source,destinations,bytes\n0,0,all,64\n");
    write("planned.csv", "cycle,source,destinations,bytes,plan\n0,0,all,64,unicast\n");
    const auto hops = [&](const std::string& options) { return json("ouro run --trace " + options)["flit_hops"]; };
    BOOST_TEST(hops("planned.csv") == hops("plain.csv --plan unicast"));
    BOOST_TEST(hops("planned.csv --plan dual") < hops("planned.csv"));
}

BOOST_AUTO_TEST_CASE(bad_row_is_refused_with_its_line) {
    check_trace_refused("0,0,1,8\n\n0,0,3 70,8\n", "trace.csv:4: node 70 is not on an 8x8 torus (0 to 63)");
    check_trace_refused("-1,0,1,8\n", "trace.csv:2: cycle:");
    check_trace_refused("1e15,0,1,0\n",
                        "trace.csv:2: cycle: this message cannot arrive by cycle 1,000,000,000,000,000");
    check_trace_refused("999999999999000,0,1,64000\n", "trace.csv:2: cycle: this message cannot arrive");
    check_trace_refused("0,0,1,-8\n", "trace.csv:2: bytes:");
    check_trace_refused("0,0,,8\n", "trace.csv:2: \"destinations\" is empty");
    check_trace_refused("0,0,all,200000000\n", "trace.csv:2: 63 copies");
    check_trace_refused("0,0,1,8\n0,0,1,8,2\n", "trace.csv:3: after: there is no message 2 (0 to 1)");
    check_trace_refused("0,0,1,8,0\n", "trace.csv:2: message 0 waits for itself");
    check_trace_refused("0,0,1,8\n0,0,1,8,0 3\n0,0,1,8,1\n0,0,1,8,0 2\n",
                        "trace.csv:3: message 1 can never start: it waits for 3, which waits for 2, which waits for 1");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace ouro
