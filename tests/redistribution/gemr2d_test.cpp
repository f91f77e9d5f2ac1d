#include <boost/test/unit_test.hpp>

#include "commands/sandbox.hpp"

namespace ouro::test {

BOOST_FIXTURE_TEST_SUITE(gemr2d, Sandbox)

BOOST_AUTO_TEST_CASE(random_copies_equal_scalapacks_byte_for_byte) {
    for (const char* line :
         {"ouro mpirun -n 1 '" MPICH_GEMR2D_CHECK "' 30", "ouro mpirun -n 6 '" MPICH_GEMR2D_CHECK "' 100",
          "ouro mpirun -n 12 '" MPICH_GEMR2D_CHECK "' 20", "'" MPIEXEC "' -n 2 '" MPICH_GEMR2D_CHECK "' 5"}) {
        const Outcome outcome = shell(line);
        BOOST_TEST(outcome.exit_code == 0, line << ": " << outcome.out << outcome.err);
        BOOST_TEST(outcome.out.ends_with("elements copied, 0 different\n"));
    }
}

BOOST_AUTO_TEST_CASE(a_bad_call_ends_the_program_with_one_line_before_any_rank_returns) {
    for (const auto& [fault, line] : {
             std::pair("negative", "rank 0: M and N may not be negative"),
             {"outside", "rank 0: IA is 2, but must be from 1 to 1"},
             {"block", "rank 0: NB_B is 0, but must be at least 1"},
             {"source", "rank 0: RSRC_A is 2, but must be from 0 to 1"},
             {"no-grid", "rank 0: no rank is in the grid that CTXT_A names"},
             {"leading", "rank 2: LLD_B is 3, but must be at least 4"},
             {"null", "rank 1: B is a null pointer"},
             {"mismatch", "rank 0: MB_A is 2 on one rank and 4 on another"},
             {"absent", "rank 0: the rank at row 1, column 1 of B's grid is not in the last argument's context"},
             {"context", "rank 0: the rank at row 1, column 0 of A's grid is not in the last argument's context"},
         }) {
        const Outcome outcome = shell("ouro mpirun -n 4 '" MPICH_GEMR2D_FAULTS "' " + std::string(fault));
        BOOST_TEST(outcome.exit_code == 1);
        BOOST_TEST(outcome.err.starts_with(std::string("pdgemr2d: ") + line), fault << ": " << outcome.err);
        BOOST_TEST(outcome.err.rfind("pdgemr2d: ") == 0);
        BOOST_TEST(outcome.out == "");
    }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ouro::test
