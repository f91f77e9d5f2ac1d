#include <boost/test/unit_test.hpp>
#include <nlohmann/json.hpp>

#include "commands/sandbox.hpp"

namespace ouro::test {
namespace {

const std::string three_to_five = "ouro redistribute --from-block 3 --to-block 5 ";

std::int64_t figure(const Json& result, std::string_view schedule, const char* key) {
    for (const Json& row : result.at("schedules")) {
        if (row.at("name") != schedule) continue;
        BOOST_CHECK(row.at("verified") == !row.at("cycles").is_null());
        return row.at(key);
    }
    throw std::out_of_range("no such schedule");
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(on_the_rtl, Sandbox)

BOOST_AUTO_TEST_CASE(a_c_program_built_by_ouro_mpicc_moves_random_arrays_and_refuses_bad_input) {
    const Outcome outcome = shell("ouro-mpicc '" OURO_TEST_FOLDER
                                  "/programs/library_check.c' -o check "
                                  "-louro_redistribute -lstdc++ " SANITIZERS " && ouro mpirun -n 9 ./check 150");
    BOOST_CHECK_MESSAGE(outcome.exit_code == 0, outcome.err);
    BOOST_CHECK_EQUAL(outcome.out, "150 cases passed\n");
}

BOOST_AUTO_TEST_CASE(ring_takes_at_most_seven_tenths_of_caterpillars_cycles_on_16_ranks) {
    const Json result = json(three_to_five + "--ranks 16 --elements 24000 --schedule all --cycles-per-block 0");
    BOOST_CHECK_EQUAL(result.at("lower_bound"), 1500);
    BOOST_CHECK_EQUAL(figure(result, "ring", "cost"), 1500);
    BOOST_CHECK_EQUAL(figure(result, "ring", "kept"), 1600);
    BOOST_CHECK_EQUAL(figure(result, "caterpillar", "cost"), 3000);
    BOOST_CHECK_LE(10 * figure(result, "ring", "cycles"), 7 * figure(result, "caterpillar", "cycles"));
    BOOST_CHECK_EQUAL(result.at("schedules").size(), 4U);
    BOOST_CHECK(result.at("left_out").contains("walker"));
}

BOOST_AUTO_TEST_CASE(ring_arranged_for_the_torus_beats_plain_ring_on_36_ranks) {
    const std::string ring = three_to_five + "--ranks 36 --elements 27000 --schedule ring --cycles-per-block 0";
    const Json result = json(ring);
    BOOST_CHECK_EQUAL(figure(result, "ring", "steps"), 9);
    BOOST_CHECK_LT(10 * figure(result, "ring", "cycles"), 9 * figure(json(ring + " --ignore-links"), "ring", "cycles"));
}

BOOST_AUTO_TEST_CASE(all_five_move_a_ragged_matrix_between_grids_and_keep_what_was_planned) {
    const std::string command =
        "ouro redistribute --ranks 2x3 --to-ranks 4x2 --from-block 8x4 --to-block 2x12 "
        "--elements 50x13 --schedule all --keep most";
    const Json planned = json(command + " --plan-only");
    const Json result = json(command + " --element-bytes 3");
    for (const char* name : {"ring", "async", "caterpillar", "walker", "guo"}) {
        BOOST_CHECK_GT(figure(result, name, "cycles"), 0);
        BOOST_CHECK_EQUAL(figure(result, name, "kept"), figure(planned, name, "kept"));
    }
    BOOST_CHECK_EQUAL(figure(result, "ring", "cost"), result.at("lower_bound").get<std::int64_t>());
}

BOOST_AUTO_TEST_CASE(working_on_kept_data_during_the_transfer_saves_cycles, *boost::unit_test::label("instructions")) {
    const Json result =
        json("ouro redistribute --ranks 16 --from-block 300 --to-block 500 --elements 24000 --keep most --work 1");
    BOOST_CHECK_LT(figure(result, "ring", "overlapped_cycles"), figure(result, "ring", "serial_cycles"));
}

BOOST_AUTO_TEST_CASE(the_clock_changes_no_cycle) {
    const std::string command = three_to_five + "--ranks 6 --elements 900 --clock-mhz ";
    const std::int64_t usual = figure(json(command + "1000"), "ring", "cycles");
    for (const char* mhz : {"3", "2500", "1000000"}) {
        BOOST_CHECK_EQUAL(figure(json(command + mhz), "ring", "cycles"), usual);
    }
}

BOOST_AUTO_TEST_CASE(an_array_of_a_quintillion_elements_can_be_planned) {
    const Json result =
        json(three_to_five + "--ranks 16 --elements 960000000000000000 --keep 959999999999999999 --plan-only");
    BOOST_CHECK_EQUAL(figure(result, "ring", "kept"), 192'000'000'000'000'000);
    BOOST_CHECK_EQUAL(figure(result, "ring", "cost"), 48'000'000'000'000'000);
}

BOOST_AUTO_TEST_CASE(show_prints_each_step_and_what_was_left_out) {
    const std::string text = shell(three_to_five + "--ranks 2 --elements 7 --schedule all --show --plan-only").out;
    BOOST_CHECK_MESSAGE(
        text.find("step 1, 3 elements: 0>0 1>1:1\n  step 2, 2 elements: 0>1:1 1>0\n") != std::string::npos, text);
    BOOST_CHECK(text.find("Left out: walker") != std::string::npos);
}

BOOST_AUTO_TEST_CASE(bad_input_gets_one_line) {
    check_refused("ouro redistribute --ranks 4 --from-block 0 --to-block 5 --elements 9", "--from-block");
    check_refused(three_to_five + "--ranks 0 --elements 9", "--ranks");
    check_refused(three_to_five + "--ranks 4 --to-ranks 5000 --elements 9", "--to-ranks: a grid has 1 to 4096");
    check_refused(three_to_five + "--ranks 2x2 --elements 9", "the array is 1-D");
    check_refused(three_to_five + "--ranks 4 --elements 9 --keep 9", "from 0 to 8");
    // Localizing so many ranks would take far longer.
    check_refused("ulimit -t 2; " + three_to_five + "--ranks 4096 --elements 9999999 --keep most --schedule walker",
                  "3 and 5 do not");
    check_refused(three_to_five + "--ranks 4 --elements 9 --element-bytes 1048577", "1,048,576");
    check_refused(
        "ulimit -t 5; ouro redistribute -n 128 --from-block 1 --to-block 32768 --elements 99999999 --plan-only "
        "--schedule walker --show --json steps.json",
        "more than the 1,048,576 messages");
    check_refused(three_to_five + "--ranks 4 --elements 33554433", "256 MiB");
    check_refused(three_to_five + "--ranks 4 --elements 9000000000000000000 --plan-only", "2^60");
    const std::string plan = three_to_five + "--ranks 4 --elements 60 --plan-only ";
    for (const char* option : {"--hop-cycles 3", "--collectives software", "--links links.csv", "--work 1"}) {
        check_refused(plan + option, "no effect with --plan-only");
    }
    check_refused(three_to_five + "--ranks 4 --elements 9 --work 3 --cycles-per-block 0", "--work has no effect");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ouro::test
