#include <boost/test/unit_test.hpp>
#include <sstream>
#include <vector>

#include "commands/sandbox.hpp"

namespace ouro::test {

BOOST_FIXTURE_TEST_SUITE(neural_net, Sandbox)

BOOST_AUTO_TEST_CASE(the_loss_falls_in_every_epoch_to_under_half) {
    std::istringstream lines(shell("ouro mpirun -n 16 neural-net --epochs 6").out);
    std::vector<double> losses;
    for (std::string word; lines >> word;) {
        if (word == "loss") lines >> losses.emplace_back();
    }
    BOOST_REQUIRE_EQUAL(losses.size(), 6U);
    for (std::size_t epoch = 1; epoch < losses.size(); ++epoch) BOOST_CHECK_LT(losses[epoch], losses[epoch - 1]);
    BOOST_CHECK_LT(losses.back(), losses.front() / 2);
}

BOOST_AUTO_TEST_CASE(a_pipeline_learns_exactly_what_one_rank_does) {
    const std::string alone = shell("ouro mpirun -n 1 neural-net --layers 12").out;
    BOOST_CHECK(alone.find("epoch 4: loss") != std::string::npos);
    BOOST_CHECK_EQUAL(shell("ouro mpirun -n 5 neural-net --layers 12").out, alone);
    BOOST_CHECK_EQUAL(shell("ouro mpirun -n 12 neural-net").out, alone);
}

BOOST_AUTO_TEST_CASE(too_few_layers_or_too_much_memory_get_one_line) {
    check_refused("ouro mpirun --quiet -n 4 neural-net --layers 3", "--layers takes a whole number from 4");
    check_refused("ouro mpirun --quiet -n 4 neural-net --batch 65536 --batches 65536", "at most");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ouro::test
