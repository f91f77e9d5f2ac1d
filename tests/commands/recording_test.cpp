#include <fmt/format.h>

#include <boost/test/unit_test.hpp>
#include <nlohmann/json.hpp>

#include "commands/sandbox.hpp"
#include "formats/csv_reader.hpp"

namespace ouro {
namespace {

struct RecordingFixture : test::Sandbox {
    /// The cycle of the program's last message, which is as far as a replay goes. It is recorded into `file`.
    double run_program(const std::string& network, const std::string& program, const std::string& file) {
        const auto outcome = shell(fmt::format("ouro mpirun {} --record {} {}", network, file, program));
        BOOST_REQUIRE_MESSAGE(outcome.exit_code == 0, outcome.err);
        return latest(file, "cycle");
    }
    double replay(const std::string& network, const std::string& file) {
        json(fmt::format("ouro run {} --trace {} --deliveries out.csv", network, file));
        return latest("out.csv", "created");
    }
    double latest(const std::string& file, std::string_view column) {
        double cycle = 0;
        read_csv(path(file), {{column, "source"}},
                 [&](const CsvRow& row) { cycle = std::max(cycle, row.real(column, 0, 1e15)); });
        return cycle;
    }
};

BOOST_FIXTURE_TEST_SUITE(recording, RecordingFixture)

BOOST_AUTO_TEST_CASE(replay_takes_as_long_as_the_program_on_its_own_network_a_slower_and_a_faster_one) {
    // Buffers of two flits let a link carry half as much.
    const std::string slow = "--vc-depth 2";
    for (const std::string program :
         {"-n 9 --cycles-per-block 0 stencil 128 6", "-n 9 --cycles-per-block 0 --eager-limit 0 stencil 64 4",
          "-n 8 --ranks-per-node 2 --cycles-per-block 0 stencil 256 3",
          "-n 4 --cycles-per-block 0 --overhead 0 stencil 1 1"}) {
        BOOST_TEST_CONTEXT(program) {
            const double usual = run_program("--collectives software", program, "usual.csv");
            const double slower = run_program("--collectives software " + slow, program, "slow.csv");
            BOOST_TEST(slower > 1.2 * usual);
            BOOST_CHECK_CLOSE(replay("", "usual.csv"), usual, 1);
            BOOST_CHECK_CLOSE(replay(slow, "usual.csv"), slower, 5);
            BOOST_CHECK_CLOSE(replay("", "slow.csv"), usual, 5);
        }
    }
}

BOOST_AUTO_TEST_CASE(replay_splits_each_multicast_as_the_program_did) {
    run_program("--collectives multicast --json run.json", "-n 16 aes", "trace.csv");
    BOOST_TEST(json("ouro run --trace trace.csv")["flit_hops"] == Json::parse(read("run.json"))["flit_hops"]);
}

BOOST_AUTO_TEST_CASE(replay_runs_on_the_recorded_torus_unless_another_is_given) {
    run_program("--torus 3x2", "-n 6 stencil 4 1", "trace.csv");
    BOOST_TEST(json("ouro run --trace trace.csv")["configuration"]["torus"] == "3x2");
    BOOST_TEST(json("ouro run --trace trace.csv --torus 6")["configuration"]["torus"] == "6");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace ouro
