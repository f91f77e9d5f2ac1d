#include <algorithm>

#include "diagnosis/workbench.hpp"

namespace ouro::test {
namespace {

struct PlantedFault : Workbench {
    /// Runs the program again without its fault.
    void check_speedup(const Json& faulty, double predicted, const std::string& options, double tolerance = 0.1) {
        const double measured = faulty["cycles"].get<double>() / run(options, "fixed")["cycles"].get<double>();
        BOOST_TEST_MESSAGE(boost::unit_test::framework::current_test_case().p_name << ": predicted " << predicted
                                                                                   << ", measured " << measured);
        BOOST_TEST(measured > 1.25);
        BOOST_TEST(std::abs(predicted / measured - 1) < tolerance,
                   predicted << " was predicted, and it is " << measured);
    }

    std::string planted_site(const std::string& file) const {
        const std::string source = read(file);
        const auto mark = source.begin() + static_cast<long>(source.find("/* planted */"));
        return file + ":" + std::to_string(1 + std::count(source.begin(), mark, '\n'));
    }

    Json check(const std::string& file, const std::string& function, const std::vector<int>& ranks,
               const std::string& options = "-n 8") {
        build(file);
        const Json result = run(options + " --diagnose");
        const Json& diagnosis = result["diagnosis"];
        BOOST_TEST_INFO_SCOPE(said);
        BOOST_REQUIRE(!diagnosis["causes"].empty());
        const Json& cause = diagnosis["causes"][0];
        BOOST_TEST(diagnosis["fix_first"] == "imbalance");
        BOOST_TEST(cause["function"] == function);
        BOOST_TEST(cause["site"] == planted_site(file));
        BOOST_TEST(cause["ranks"] == Json(ranks));
        BOOST_TEST(cause["wait_cycles"] <= diagnosis["wait_cycles"]);
        BOOST_TEST(holds(said, "1. " + function + " (" + planted_site(file) + ")"));
        check_speedup(result, cause["predicted_speedup"], options);
        return diagnosis;
    }

    void check_hot_link(const std::string& file) {
        const std::string options = "-n 16 --torus 16";
        build(file);
        const Json result = run(options + " --diagnose");
        const Json& contention = result["diagnosis"]["contention"];
        BOOST_TEST_INFO_SCOPE(said);
        BOOST_TEST(result["diagnosis"]["fix_first"] == "contention");
        BOOST_TEST(result["diagnosis"]["causes"].empty());
        BOOST_TEST(contention["links"].at(0)["node"] == 3);
        BOOST_TEST(contention["links"].at(0)["to"] == 4);
        BOOST_TEST(holds(said, "1. contention"));
        check_speedup(result, contention["predicted_speedup"], options, 0.03);
    }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(first_cause_is_the_planted_one, PlantedFault)

BOOST_AUTO_TEST_CASE(for_an_unbalanced_function) {
    BOOST_TEST(check("unbalanced_function.c", "refine", {5})["waits"][0]["kind"] == "wait_at_nxn");
}

BOOST_AUTO_TEST_CASE(for_a_late_sender_behind_a_chain) {
    const Json diagnosis = check("late_sender_chain.c", "prepare", {0});
    BOOST_TEST(diagnosis["waits"][0]["kind"] == "late_sender");
    // Only one of the seven ranks that wait hears from the guilty one.
    BOOST_TEST(diagnosis["causes"][0]["wait_cycles"].get<double>() > 0.9 * diagnosis["wait_cycles"].get<double>());
}

BOOST_AUTO_TEST_CASE(for_a_slow_root) {
    BOOST_TEST(check("slow_root.c", "build_table", {2})["waits"][0]["kind"] == "late_broadcast");
}

BOOST_AUTO_TEST_CASE(for_a_serial_section) {
    check("serial_section.c", "reorder", {0});
}

BOOST_AUTO_TEST_CASE(for_a_late_receiver) {
    BOOST_TEST(check("late_receiver.c", "unpack", {6})["waits"][1]["kind"] == "late_receiver");
}

BOOST_AUTO_TEST_CASE(for_a_fault_that_moves_from_rank_to_rank) {
    BOOST_TEST(check("moving_front.c", "track_front", {0, 1, 2, 3, 4, 5, 6, 7})["causes"][0]["in_turn"] == true);
}

BOOST_AUTO_TEST_CASE(for_a_halo_exchange_without_barriers) {
    check("sloping_halo.c", "sweep_rows", {6, 7});
}

BOOST_AUTO_TEST_CASE(where_a_second_fault_hides_behind_it) {
    check("hidden_second_fault.c", "search", {1});
}

BOOST_AUTO_TEST_CASE(where_ranks_wait_by_probing_and_testing) {
    const Json waits = check("polling_workers.c", "plan", {0})["waits"];
    BOOST_TEST(waits[0]["call"] == "MPI_Probe");
    BOOST_TEST(waits[1]["call"] == "MPI_Test");
}

BOOST_AUTO_TEST_CASE(where_ranks_work_after_a_probe_or_sleep_between_tests) {
    const Json waits = check("patient_workers.c", "plan", {0})["waits"];
    BOOST_TEST(waits[0]["call"] == "MPI_Probe");
    BOOST_TEST(waits[1]["call"] == "MPI_Test");
}

BOOST_AUTO_TEST_CASE(where_steps_are_shorter_than_a_sample) {
    check("short_steps.c", "collide", {3});
}

BOOST_AUTO_TEST_CASE(where_the_work_is_done_inside_the_standard_library) {
    check("library_sort.cpp", "rank_scores", {4});
}

BOOST_AUTO_TEST_CASE(for_a_rank_that_sleeps) {
    build("sleeping_rank.c");
    const Json result = run("-n 8 --diagnose");
    const Json& cause = result["diagnosis"]["causes"].at(0);
    BOOST_TEST(cause["function"] == "read_sensors");
    BOOST_TEST(cause["ranks"] == Json({7}));
    check_speedup(result, cause["predicted_speedup"], "-n 8");
}

BOOST_AUTO_TEST_CASE(where_ranks_share_cores) {
    check("serial_section.c", "reorder", {0}, "-n 8 --ranks-per-node 2");
}

BOOST_AUTO_TEST_CASE(for_a_hot_link) {
    check_hot_link("hot_link.c");
}

BOOST_AUTO_TEST_CASE(for_a_hot_link_under_short_messages) {
    check_hot_link("hot_link_burst.c");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ouro::test
