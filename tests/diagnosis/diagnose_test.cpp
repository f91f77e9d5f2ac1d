#include <map>

#include "diagnosis/advice.hpp"
#include "diagnosis/rank_grids.hpp"
#include "diagnosis/workbench.hpp"

namespace ouro::test {

BOOST_FIXTURE_TEST_SUITE(diagnose, Workbench)

BOOST_AUTO_TEST_CASE(balanced_program_is_called_balanced) {
    build("balanced.c");
    for (const std::string options : {"-n 1", "-n 9", "-n 8 --ranks-per-node 2", "-n 4 --cycles-per-block 0"}) {
        const Json diagnosis = run(options + " --diagnose", "20")["diagnosis"];
        BOOST_TEST_INFO_SCOPE(options << ": " << said);
        BOOST_TEST(diagnosis["balanced"] == true);
        BOOST_TEST(diagnosis["causes"].empty());
        BOOST_TEST(holds(said, "the work is balanced"));
    }
}

BOOST_AUTO_TEST_CASE(slow_node_is_blamed_for_even_work) {
    build("balanced.c");
    write("nodes.csv", "node,speed,slots\n0,1,1\n1,1,1\n2,0.25,1\n3,1,1\n");
    const Json cause = run("-n 4 --node-file nodes.csv --diagnose", "20")["diagnosis"]["causes"].at(0);
    BOOST_TEST(cause["function"] == "predict");
    BOOST_TEST(cause["ranks"] == Json({2}));
}

BOOST_AUTO_TEST_CASE(each_kind_of_wait_is_counted_to_the_cycle) {
    build("known_waits.c");
    const Json diagnosis = run("-n 3 --cycles-per-block 0 --diagnose")["diagnosis"];
    std::map<std::string, int> waits;
    for (const Json& wait : diagnosis["waits"]) {
        waits[wait["kind"].get<std::string>() + " " + wait["call"].get<std::string>()] += wait["cycles"].get<int>();
    }
    const std::map<std::string, int> expected{
        {"late_sender MPI_Recv", 1000},      {"late_sender MPI_Waitall", 2000},
        {"late_receiver MPI_Ssend", 3000},   {"wait_at_barrier MPI_Barrier", 4000},
        {"wait_at_nxn MPI_Allreduce", 5000}, {"late_broadcast MPI_Bcast", 6000},
        {"early_reduce MPI_Reduce", 7000},   {"late_contribution MPI_Reduce", 8000},
        {"wait_at_scan MPI_Scan", 9000},     {"wait_at_end MPI_Finalize", 10000}};
    BOOST_TEST(Json(waits) == Json(expected));
    BOOST_TEST(diagnosis["wait_cycles"] == 55000);
}

BOOST_AUTO_TEST_CASE(streams_with_links_to_themselves_lose_nothing_however_shallow_the_buffers) {
    build("hot_link_burst.c");
    for (const std::string depth : {"2", "4"}) {
        const Json result = run("-n 8 --torus 16 --diagnose --vc-depth " + depth, "fixed");
        BOOST_TEST(result["diagnosis"]["contention"]["predicted_speedup"] < 1.02);
        BOOST_TEST(result["diagnosis"]["fix_first"] == "nothing");
    }
}

BOOST_AUTO_TEST_CASE(watching_changes_no_cycle) {
    build("every_kind_of_call.c");
    for (const std::string options : {"-n 6 --collectives multicast", "-n 6 --ranks-per-node 2 --port-model one"}) {
        Json plain = run(options + " --record plain.csv");
        Json watched = run(options + " --record watched.csv --diagnose --otf2 trace");
        BOOST_TEST(watched.erase("diagnosis") == 1);
        watched["configuration"] = plain["configuration"];
        BOOST_TEST(watched == plain);
        BOOST_TEST(read("watched.csv") == read("plain.csv"));
    }
}

BOOST_AUTO_TEST_CASE(run_ten_times_as_long_needs_no_more_memory) {
    build("balanced.c");
    const long short_run = succeed("ouro mpirun -n 4 --diagnose ./app 1500").peak_kilobytes;
    const long long_run = succeed("ouro mpirun -n 4 --diagnose ./app 15000").peak_kilobytes;
    // Keeping 16 bytes for each call would show. The random layout of addresses moves a peak by some 400 kB.
    BOOST_TEST(long_run < short_run + 1200);
}

BOOST_AUTO_TEST_CASE(program_without_debug_information_is_diagnosed_by_function) {
    build("unbalanced_function.c", "-O0");
    const Json diagnosis = run("-n 8 --diagnose")["diagnosis"];
    BOOST_TEST(diagnosis["causes"].at(0)["function"] == "refine");
    BOOST_TEST(diagnosis["waits"].at(0)["site"] == "main");
    BOOST_TEST(holds(said, "1. refine on rank 5"));

    succeed("strip app");
    BOOST_TEST(run("-n 8 --diagnose")["diagnosis"]["causes"].at(0)["ranks"] == Json({5}));
}

BOOST_AUTO_TEST_CASE(functions_of_one_name_in_two_files_are_two_causes) {
    build("unbalanced_function.c", "-O2 -g namesake.c -Wl,--wrap=MPI_Finalize");
    const Json causes = run("-n 8 --diagnose")["diagnosis"]["causes"];
    BOOST_TEST(causes.at(0)["ranks"] == Json({5}));
    BOOST_TEST(causes.at(1)["ranks"] == Json({2}));
    BOOST_TEST(causes.at(1)["function"] == "refine");
    BOOST_TEST(causes.at(1)["site"] == "namesake.c:5");
}

BOOST_AUTO_TEST_CASE(function_in_a_library_is_named_whether_it_is_counted_or_measured) {
    for (const std::string compiler : {"ouro-mpicc", "gcc"}) {
        write("solver.c", "volatile long sum;\nvoid solve(long n) { while (n--) sum = 3 * sum + 1; }");
        succeed(compiler + " -O2 -s -shared -fPIC solver.c -o libsolver.so");
        build("slow_library.c", "-O2 -g -Wl,--no-as-needed ./libsolver.so");
        const Json result = run("-n 4 --diagnose");
        BOOST_TEST_INFO_SCOPE(said);
        BOOST_TEST(result["configuration"]["compute"] == (compiler == "gcc" ? "measured" : "counted"));
        BOOST_TEST(result["diagnosis"]["causes"].at(0)["function"] == "solve");
        BOOST_TEST(result["diagnosis"]["causes"].at(0)["ranks"] == Json({2}));
    }
}

BOOST_AUTO_TEST_CASE(pcontrol_leaves_a_phase_out) {
    build("phases.c");
    BOOST_TEST(run("-n 4 --diagnose")["diagnosis"]["causes"].at(0)["function"] == "set_up");
    const Json result = run("-n 4 --diagnose", "marked");
    const Json& diagnosis = result["diagnosis"];
    BOOST_TEST(diagnosis["causes"].size() == 1);
    BOOST_TEST(diagnosis["causes"].at(0)["function"] == "solve");
    BOOST_TEST(diagnosis["cycles"] < result["cycles"].get<long>() / 10);
    // One rank of four does five times the others' work.
    BOOST_TEST(std::abs(diagnosis["predicted_speedup"].get<double>() - 2.5) < 0.1);
}

BOOST_AUTO_TEST_CASE(function_that_clang_has_inlined_is_named) {
    build("unbalanced_function.c");
    succeed("OURO_CC=clang-14 ouro-mpicc -O2 -g unbalanced_function.c -o app");
    BOOST_TEST(run("-n 8 --diagnose")["diagnosis"]["causes"].at(0)["function"] == "refine");
}

BOOST_AUTO_TEST_CASE(advice_starts_with_the_greatest_gain) {
    const diagnosis::Diagnosis found{
        .causes = {{"aside", "a.c:3", {0}, false, 900, 1.0}, {"critical", "a.c:7", {6}, false, 100, 1.2}}};
    BOOST_TEST(advice(found).at(0).starts_with("critical"));
}

BOOST_AUTO_TEST_CASE(report_has_the_pictures_and_keeps_names_as_text) {
    build("templates.cpp");
    const Json result = run("-n 4 --diagnose --report run.html");
    BOOST_TEST(result["diagnosis"]["causes"].at(0)["function"] == "void update<script>(script const&)");
    const std::string page = read("run.html");
    BOOST_TEST(holds(page, "<td>void update&lt;script&gt;(script const&amp;)</td>"));
    BOOST_TEST(!holds(page, "update<script>"));
    BOOST_TEST(holds(page, "data-kind=\"timeline\""));
    BOOST_TEST(holds(page, "data-kind=\"traffic\""));
}

BOOST_AUTO_TEST_CASE(long_names_lose_their_arguments_in_the_terminal) {
    const diagnosis::Diagnosis found{
        .causes = {
            {"void mesh::sweep<std::vector<int, std::allocator<int> > >(std::vector<int>&, int)", "a.cpp:3", {1}}}};
    BOOST_TEST(advice(found).at(0).starts_with("void mesh::sweep<...>(...) (a.cpp:3) on rank 1"));
}

BOOST_AUTO_TEST_CASE(timeline_merges_its_bins_and_loses_no_cycle) {
    using diagnosis::Activity;
    diagnosis::Timeline timeline(300);
    timeline.add(299, Activity::waiting, 10, 200);
    timeline.add(297, Activity::waiting, 500, 100'000);
    BOOST_TEST(timeline.rows() == 100);
    BOOST_TEST(timeline.bin_cycles() == 512);
    const auto waiting = [&](std::size_t bin) { return timeline.at(99, bin)[static_cast<int>(Activity::waiting)]; };
    BOOST_TEST(waiting(0) == 190 + 12);
    BOOST_TEST(waiting(1) == 512);
    BOOST_TEST(waiting(195) == 100'000 - 195 * 512);
    BOOST_TEST(waiting(196) == 0);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ouro::test
