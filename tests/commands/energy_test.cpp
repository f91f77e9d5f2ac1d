#include <boost/test/unit_test.hpp>
#include <nlohmann/json.hpp>

#include "commands/sandbox.hpp"

namespace {

struct WithCosts : ouro::test::Sandbox {
    WithCosts() { write("costs.csv", "event,picojoules\nbuffer_write,1\nbuffer_read,10\nrouting,100\n"); }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(energy, WithCosts)

BOOST_AUTO_TEST_CASE(a_unicast_costs_its_flits_at_each_router_and_its_head_at_each_hop) {
    write("t.csv", "cycle,source,destinations,bytes\n0,0,3,32\n");
    const auto result = json("ouro run --torus 8 --link-cycles 1 --trace t.csv --energy costs.csv");
    const int flits = 1 + 8 * 32 / result["flit_bits"].get<int>();
    const auto& energy = result["energy"];
    BOOST_TEST(energy["events"]["crossbar"]["count"] == 3 * flits);
    BOOST_TEST(energy["picojoules"] == 11 * 4 * flits + 100 * 3);
    BOOST_TEST(energy["per_message"] == energy["picojoules"]);
    BOOST_TEST(energy["per_bit"] == energy["picojoules"].get<double>() / (8 * 32));
}

BOOST_AUTO_TEST_CASE(a_flit_toggles_only_the_bits_in_which_it_differs_from_the_last) {
    // The two headers are equal, and have two ones: node 3 as their destination.
    write("t.csv", "cycle,source,destinations,bytes\n0,0,3,0\n50,0,3,0\n");
    const auto result = json("ouro run --torus 8 --trace t.csv --energy costs.csv");
    BOOST_TEST(result["energy"]["events"]["link_bit_toggle"]["count"] == 3 * 2);
    BOOST_TEST(result["energy"]["per_bit"].is_null());
}

BOOST_AUTO_TEST_CASE(only_the_window_counts_and_counting_changes_no_cycle) {
    const std::string run = "ouro run --torus 4x4 --warmup 3000 --cycles 1000";
    const auto result = json(run + " --energy costs.csv");
    BOOST_TEST(result["energy"]["events"]["link_flit"]["count"] == result["window_flit_hops"]);
    BOOST_TEST(result["energy"]["events"]["router_cycle"]["count"] == 16 * 1000);
    BOOST_TEST(result["all"] == json(run)["all"]);
}

BOOST_AUTO_TEST_CASE(a_sweep_gives_the_energy_of_each_plan) {
    const auto study = json(
        "ouro sweep --torus 4x4 --multicast-fraction 1 --destinations 15 --packet-flits 17 --plan unicast,multipath "
        "--load 0.01 --cycles 4000 --energy costs.csv --out study");
    const auto per_bit = [&](int curve) { return study["curves"][curve]["points"][0]["energy_per_bit"].get<double>(); };
    BOOST_TEST(per_bit(0) > 1.5 * per_bit(1));
}

BOOST_AUTO_TEST_CASE(a_sweep_prints_its_energy_and_pools_that_of_its_seeds) {
    const std::string sweep = "ouro sweep --torus 4 --seed 1,2 --load 0.1 --cycles 500 --energy costs.csv";
    BOOST_TEST(shell(sweep).out.find("pJ a bit") != std::string::npos);
    const auto study = json(sweep);
    const auto per_bit = [](const auto& curve) { return curve["points"][0]["energy_per_bit"].template get<double>(); };
    BOOST_TEST(2 * per_bit(study["pooled"][0]) == per_bit(study["curves"][0]) + per_bit(study["curves"][1]));
}

BOOST_AUTO_TEST_CASE(a_bad_table_is_refused_with_its_line) {
    const auto check = [&](const std::string& rows, std::string_view cause) {
        write("bad.csv", "event,picojoules\n" + rows);
        check_refused("ouro run --energy bad.csv", cause);
    };
    check("crossbar,1\ncrosbar,1\n", "bad.csv:3: event");
    check("crossbar,1\nCrossbar,2\n", "bad.csv:3: line 2 has the cost of crossbar already");
    check("crossbar,-1\n", "bad.csv:2: picojoules");
    check("crossbar,\"1,030\"\nrouting,\"0,826\"\n", "the comma on line 3 marks decimals, and that on line 2 may");
    check("", "bad.csv");
}

BOOST_AUTO_TEST_SUITE_END()
