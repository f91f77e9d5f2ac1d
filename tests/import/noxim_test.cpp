#include <boost/test/unit_test.hpp>
#include <nlohmann/json.hpp>

#include "commands/sandbox.hpp"

namespace ouro::test {
namespace {

struct NoximSandbox : Sandbox {
    /// Without the header.
    [[nodiscard]] std::string flows_of(std::string_view table, const std::string& options = "") const {
        write("table.txt", table);
        const Outcome outcome = shell("ouro import noxim table.txt --out - " + options);
        BOOST_TEST(outcome.err == "");
        return outcome.out.substr(outcome.out.find('\n') + 1);
    }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(noxim, NoximSandbox)

BOOST_AUTO_TEST_CASE(rates_count_packets_and_a_missing_one_is_noxims_default) {
    BOOST_TEST(flows_of("% src dst pir\r\n0 3 0.05\r\n\r\n1\t2\r\n2 1 -1 % the default\r\n") ==
               "0,3,0.4,,,\n1,2,0.08,,,\n2,1,0.08,,,\n");
    BOOST_TEST(flows_of("0 3 0.05\n1 2\n", "--packet-flits 2 --packet-rate 0.1") == "0,3,0.1,,,\n1,2,0.2,,,\n");
}

BOOST_AUTO_TEST_CASE(a_chance_of_sending_again_raises_the_mean_rate) {
    // It sends in the share s of its cycles for which s = 0.1 (1 - s) + 0.7 s.
    BOOST_TEST(flows_of("0 1 0.1 0.7\n", "--packet-flits 1") == "0,1,0.25,,,\n");
}

BOOST_AUTO_TEST_CASE(a_flow_is_on_strictly_between_its_two_times) {
    write("table.txt", "0 1 0.05 0.05 99 200 400\n");
    BOOST_REQUIRE(shell("ouro import noxim table.txt --out flows.csv").exit_code == 0);
    BOOST_TEST(read("flows.csv").ends_with("\n0,1,0.4,100,200,400\n"));
    const double offered =
        json("ouro run --torus 2 --packet-flits 8 --flows flows.csv --cycles 200000")["offered_load"];
    BOOST_TEST(offered == 0.4 / 4 / 2, boost::test_tools::tolerance(0.1));
}

BOOST_AUTO_TEST_CASE(bad_tables_are_refused_with_their_line) {
    const auto check = [&](std::string_view table, std::string_view cause) {
        write("bad.txt", table);
        check_refused("ouro import noxim bad.txt --torus 2x2 --out flows.csv", cause);
    };
    check("topology = torus;\n", "not a Noxim traffic table");
    check("0 1 0.01\n2\n", "bad.txt:2: expected src dst");
    check("0 1 0.01\n0 4 0.01\n", "bad.txt:2: dst: node 4");
    check("0 1 1.5\n", "bad.txt:1: pir");
    check("0 1 0.01 0.01 50 40\n", "bad.txt:1: t_off");
    check("0 1 0.1\n0 2 0.1\n", "bad.txt:2: node 0 would offer 1.6 flits");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ouro::test
