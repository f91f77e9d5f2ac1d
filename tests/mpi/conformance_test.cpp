#include <fmt/format.h>

#include "mpi/mpi_sandbox.hpp"

BOOST_FIXTURE_TEST_SUITE(conformance, ouro::test::MpiSandbox)

namespace {

/// Every line of a self-checking program's report must end in "0 wrong".
void check_nothing_is_wrong(const std::string& report) {
    std::istringstream lines(report);
    int verdicts = 0;
    for (std::string line; std::getline(lines, line);) {
        verdicts += line.ends_with(" wrong");
        BOOST_TEST((!line.ends_with(" wrong") || line.ends_with(", 0 wrong")), line);
    }
    BOOST_TEST(verdicts >= 5);
}

}  // namespace

BOOST_AUTO_TEST_CASE(programs_print_the_same_as_under_mpich_whichever_built_them) {
    for (const auto& [program, arguments] :
         {std::pair("messages", ""), {"collectives", " 1 700"}, {"isolation", " -ab first -c 7 second"}}) {
        const auto theirs = shell(with_programs(std::string("mpiexec.mpich -n 3 ") + program + ".mpich" + arguments));
        BOOST_TEST(theirs.exit_code == 0, theirs.err);
        check_nothing_is_wrong(theirs.out);
        BOOST_TEST(output(std::string("-n 3 ") + program + arguments) == theirs.out);
        BOOST_TEST(output(std::string("-n 3 ") + program + ".mpich" + arguments) == theirs.out);
    }
    BOOST_TEST(output("-n 2 stencil 8 3") == shell(with_programs("mpiexec.mpich -n 2 stencil.mpich 8 3")).out);
}

BOOST_AUTO_TEST_CASE(messages_keep_the_standard_however_they_travel) {
    for (const std::string options : {"-n 1", "-n 6 --eager-limit 0", "-n 5 --ranks-per-node 2",
                                      "-n 4 --torus 2x2x2 --port-model one --overhead 0 --cycles-per-block 0"}) {
        BOOST_TEST_CONTEXT(options) check_nothing_is_wrong(output(options + " messages"));
    }
}

BOOST_AUTO_TEST_CASE(every_algorithm_gives_the_right_result) {
    for (const std::string mode : {"software", "multicast"}) {
        for (const std::string run :
             {"-n 1 collectives 2", "-n 8 collectives 0 1 33 3100", "-n 9 collectives 3 600 3100",
              "-n 7 --ranks-per-node 3 --eager-limit 64 collectives 1 1500",
              "-n 4 --ranks-per-node 4 collectives 5 45000"}) {
            BOOST_TEST_CONTEXT(mode << ' ' << run)
            check_nothing_is_wrong(output(fmt::format("--collectives {} {}", mode, run)));
        }
    }
}

BOOST_AUTO_TEST_CASE(stencil_computes_the_same_plate_on_any_grid_of_ranks) {
    check_holds(output("-n 1 stencil 12 5"), "heat conserved");
    BOOST_TEST(output("-n 9 stencil 4 5") == output("-n 1 stencil 12 5"));
    BOOST_TEST(mpirun("-n 2 stencil 0").exit_code == 2);
}

BOOST_AUTO_TEST_CASE(lines_of_ranks_never_mix) {
    const auto lines = shell(with_programs("ouro mpirun -n 3 scenes lines | sort")).out;
    BOOST_TEST(lines == "0 begins and 0 ends\n1 begins and 1 ends\n2 begins and 2 ends\n");
}

BOOST_AUTO_TEST_CASE(a_rank_redirects_only_its_own_output) {
    BOOST_TEST(output("-n 2 scenes reopen") == "0 begins and 0 ends\n");
    BOOST_TEST(read("rank1.txt") == "1 begins and 1 ends\n");
}

BOOST_AUTO_TEST_CASE(only_rank_0_reads_standard_input) {
    BOOST_TEST(shell(with_programs("echo 4 5 | ouro mpirun -n 2 scenes input | sort")).out ==
               "0 reads 4\n1 reads -1\n");
}

BOOST_AUTO_TEST_CASE(a_forked_child_ends_by_itself_and_runs_no_other_rank) {
    BOOST_TEST(output("-n 2 scenes fork 5") == "the child of 0 gave 5\nthe child of 1 gave 5\n");
}

BOOST_AUTO_TEST_CASE(a_program_has_its_own_name_and_exit_code) {
    BOOST_TEST(output("-np 1 scenes name") == "scenes\n");
    BOOST_TEST(mpirun("-n 3 scenes code 42").exit_code == 42);
}

BOOST_AUTO_TEST_SUITE_END()
