// The folder `released` holds what release 0.1.0 wrote or read, but for the study's page. Never remake its files.
#include <boost/test/unit_test.hpp>
#include <nlohmann/json.hpp>

#include "commands/sandbox.hpp"

namespace ouro {
namespace {

struct ReleasedFixture : test::Sandbox {
    ReleasedFixture() { copy(OURO_RELEASED, path(""), std::filesystem::copy_options::recursive); }
};

BOOST_FIXTURE_TEST_SUITE(released_files, ReleasedFixture)

BOOST_AUTO_TEST_CASE(result_is_mapped) {
    // Rank 0 has 131 blocks of 2 cycles, and 14 ends of messages that cost 20 each.
    BOOST_TEST(json("ouro map result.json --out mapping.csv")["peak_load"]["before"] == 542);
    BOOST_TEST(shell("cut -d, -f1 mapping.csv").out == "rank\n0\n1\n");
}

BOOST_AUTO_TEST_CASE(mapping_places_the_ranks) {
    BOOST_TEST(shell("ouro mpirun -n 2 --torus 3 --mapping mapping.csv --json run.json stencil 4 1").exit_code == 0);
    const Json ranks = Json::parse(read("run.json"))["ranks"];
    BOOST_TEST(ranks[0]["node"] == 1);
    BOOST_TEST(ranks[1]["node"] == 2);
}

BOOST_AUTO_TEST_CASE(recording_plays_each_message_at_its_cycle) {
    json("ouro run --torus 2x1 --trace recording.csv --deliveries out.csv");
    const auto recorded = shell("tail -n +2 recording.csv | cut -d, -f1").out;
    BOOST_TEST(recorded.size() > 10);
    BOOST_TEST(shell("tail -n +2 out.csv | sort -n | cut -d, -f4").out == recorded);
}

BOOST_AUTO_TEST_CASE(configuration_runs_although_its_plan_has_no_effect) {
    const auto outcome = shell("ouro run --config options.toml --json -");
    BOOST_TEST(Json::parse(outcome.out)["window_cycles"] == 500);
    BOOST_TEST(outcome.err == "ouro: options.toml: --plan has no effect without multicasts\n");
}

BOOST_AUTO_TEST_CASE(study_runs_again_and_its_old_results_are_kept_whole_and_apart) {
    const std::string line = "ouro sweep --torus 4 --flows flows.csv --cycles 500 --vc-depth ";
    check_refused(line + "4,16", "different study (--vc-depth differs)");
    const auto outcome = shell(line + "4,8");
    BOOST_TEST(outcome.out.find("2 points run:") != std::string::npos);
    BOOST_TEST(outcome.out.find("now in study/earlier-1") != std::string::npos);
    BOOST_TEST(shell("diff -r study/earlier-1 '" OURO_RELEASED "/study'").exit_code == 0);
    BOOST_TEST(shell(line + "4,8").out.find("2 kept from before") != std::string::npos);

    const auto columns = [&](const std::string& folder) {
        return "head -1 " + folder + "/results.csv | tr , '\\n' | sort";
    };
    BOOST_TEST(shell(columns("study") + " > new; " + columns("study/earlier-1") + " | comm -23 - new").out == "");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace ouro
