#include "mpi/mpi_sandbox.hpp"

namespace {

struct Processes : ouro::test::MpiSandbox {
    /// Starts two ranks that wait for ever, runs `act`, and prints the run's exit code and the ranks that stay.
    ouro::test::Outcome interrupt(const std::string& act, const std::string& options = "") {
        return shell(with_programs("rm -f pid?; ouro mpirun -n 2 " + options +
                                   " processes wait & until [ -s pid0 ] && [ -s pid1 ]; do sleep 0.02; done; " + act +
                                   "; wait $!; echo $?; for turn in $(seq 100); do "
                                   "left=$(for id in $(cat pid?); do grep -sl '^State:.[RS]' /proc/$id/status; done); "
                                   "[ -z \"$left\" ] && break; sleep 0.05; done; printf %s \"$left\""));
    }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(processes, Processes)

BOOST_AUTO_TEST_CASE(each_rank_has_its_own_folder_descriptors_and_number) {
    BOOST_TEST(output("-n 2 processes folder") == "");
    BOOST_TEST(std::stoi(read("rank0/log")) != std::stoi(read("rank1/log")));
}

BOOST_AUTO_TEST_CASE(finalize_waits_for_all_and_an_exit_inside_the_c_library_ends_one_rank) {
    const auto outcome = mpirun("-n 2 processes end");
    check_holds(outcome.err, "the file is there");
    BOOST_TEST(outcome.out == "rank 1 goes on\n");
    BOOST_TEST(outcome.exit_code == 7);
}

BOOST_AUTO_TEST_CASE(getrusage_and_times_show_simulated_time) {
    BOOST_TEST(output("-n 1 processes clocks") == "3 3\n");
}

BOOST_AUTO_TEST_CASE(a_killed_rank_ends_the_run_with_its_name) {
    for (const std::string rank : {"0", "1"}) {
        const auto outcome = interrupt("kill -KILL $(cat pid" + rank + ")");
        check_holds(outcome.err, "rank " + rank + " was killed");
        BOOST_TEST(outcome.out == "1\n");
    }
}

BOOST_AUTO_TEST_CASE(no_rank_outlives_a_killed_simulator) {
    BOOST_TEST(interrupt("kill -KILL $!").out == "137\n");
}

BOOST_AUTO_TEST_CASE(run_that_is_stopped_while_its_ranks_hang_leaves_its_waveform) {
    const auto outcome = interrupt("kill $!", "--wave w.fst");
    BOOST_TEST(outcome.out == "143\n");
    check_holds(outcome.err, "gtkwave w.gtkw");
}

BOOST_AUTO_TEST_CASE(low_limits_are_named_before_the_run) {
    check_refused("ulimit -n 64; ouro mpirun -n 64 stencil", "ulimit -n");
    check_refused("prlimit --nproc=20 ouro mpirun -n 64 stencil", "ulimit -u");
    BOOST_TEST(shell("ulimit -Sn 64; ouro mpirun -n 64 stencil 1 1").exit_code == 0);
}

BOOST_AUTO_TEST_CASE(a_second_thread_may_run_but_not_call_mpi) {
    check_holds(mpirun("-n 2 processes idle-thread").err, "because processes starts threads");
    const auto outcome = mpirun("-n 2 processes calling-thread");
    BOOST_TEST(outcome.exit_code == 2);
    check_holds(outcome.err, "rank 1 called MPI_Barrier from a second thread (processes.c:");
}

BOOST_AUTO_TEST_CASE(a_function_that_is_lacking_fails_by_name_when_called) {
    check_holds(mpirun("-n 1 processes lacking").err, "rank 0 failed in MPI_Open_port (processes.c:");
}

BOOST_AUTO_TEST_CASE(max_cycles_ends_a_measured_rank_that_only_computes) {
    check_holds(mpirun("-n 1 --max-cycles 10000000 processes forever").err, "rank 0 computes");
}

BOOST_AUTO_TEST_CASE(output_that_cannot_be_written_fails_the_run) {
    const auto outcome = mpirun("-n 2 --json run.json scenes lines >/dev/full");
    BOOST_TEST(outcome.exit_code == 1);
    BOOST_TEST(outcome.err == "ouro: cannot write the program's output: No space left on device\n");
    BOOST_TEST(!exists(path("run.json")));
}

BOOST_AUTO_TEST_CASE(valgrind_finds_no_fault_in_the_library) {
    output("-n 2 valgrind -q --error-exitcode=9 scenes send 20000");
}

BOOST_AUTO_TEST_CASE(a_script_may_start_the_program) {
    BOOST_TEST(output("-n 2 sh -c 'sleep 0.01; scenes name; true'") == "scenes\nscenes\n");
    check_holds(mpirun("-n 1 sh -c 'scenes name; scenes name'").err, "a second MPI program");
}

BOOST_AUTO_TEST_SUITE_END()
