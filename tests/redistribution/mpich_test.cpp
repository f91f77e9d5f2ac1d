#include <boost/test/unit_test.hpp>

#include "commands/sandbox.hpp"

namespace ouro::test {

BOOST_FIXTURE_TEST_SUITE(under_mpich, Sandbox)

// MPICH's ranks poll while they wait, so these runs are few and small.

BOOST_AUTO_TEST_CASE(the_library_moves_random_arrays_and_refuses_bad_input) {
    const Outcome outcome = shell("'" MPIEXEC "' -n 4 '" MPICH_LIBRARY_CHECK "' 15");
    BOOST_CHECK_MESSAGE(outcome.exit_code == 0, outcome.err);
    BOOST_CHECK_EQUAL(outcome.out, "15 cases passed\n");
}

BOOST_AUTO_TEST_CASE(every_element_equals_that_of_pdgemr2d) {
    const int elements = 100 * 60 + 53 * 47 + 41 * 29 + 9 * 31 + 37 * 5 + 20 * 20;
    const Outcome outcome = shell("'" MPIEXEC "' -n 4 '" MPICH_SCALAPACK_CHECK "'");
    BOOST_CHECK_MESSAGE(outcome.exit_code == 0, outcome.err);
    BOOST_CHECK_EQUAL(outcome.out, std::to_string(elements) + " equal, 0 different\n");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ouro::test
