#include <fmt/format.h>

#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <nlohmann/json.hpp>

#include "commands/sandbox.hpp"
#include "formats/csv_reader.hpp"

namespace ouro {
namespace {

const std::string small_sweep = "ouro sweep --torus 4x4 --warmup 200 --cycles 1000 ";

struct SweepSandbox : test::Sandbox {
    SweepSandbox() { write("count.sh", "echo >> launches; exec \"$@\"\n"); }

    /// How many points a line runs.
    long launches(const std::string& line) {
        write("launches", "");
        BOOST_TEST(shell(line + " --launcher 'sh count.sh'").exit_code == 0);
        return std::ranges::count(read("launches"), '\n');
    }

    /// With a space after each cell.
    std::string column(std::string_view name) {
        std::string cells;
        read_csv(path("study/results.csv"), {{name, "curve"}},
                 [&](const CsvRow& row) { cells.append(row.text(name)) += ' '; });
        return cells;
    }
};

BOOST_FIXTURE_TEST_SUITE(sweep_command, SweepSandbox)

BOOST_AUTO_TEST_CASE(each_point_is_what_run_gives_for_its_options) {
    const auto study = json(small_sweep + "--traffic uniform,TORNADO --vc-depth 2,8,8 --load 0.3,0.1");
    BOOST_TEST(column("vc_depth") == "2 2 2 2 8 8 8 8 ");
    BOOST_TEST(column("traffic") == "uniform uniform tornado tornado uniform uniform tornado tornado ");
    const auto run = json("ouro run --torus 4x4 --warmup 200 --cycles 1000 --vc-depth 8 --load 0.3");
    const auto& point = study["curves"][2]["points"][1];
    BOOST_TEST(point["latency"] == run["unicast"]["latency"]["mean"]);
    BOOST_TEST(point["latency_ci95"] == run["unicast"]["latency"]["ci95"]);
    BOOST_TEST(point["accepted_load"] == run["accepted_load"]);
}

BOOST_AUTO_TEST_CASE(saturation_lies_where_the_latency_triples_whatever_the_jobs) {
    const auto study = json(small_sweep + "--port-model one -j 1");
    BOOST_TEST(study == json(small_sweep + "--port-model one -j 3 --out other"));
    BOOST_TEST(read("study/results.csv") == read("other/results.csv"));
    BOOST_TEST(read("study/report.html") == read("other/report.html"));
    const auto& curve = study["curves"][0];
    const double limit = 3 * curve["zero_load_latency"].get<double>();
    BOOST_REQUIRE(curve["saturation_load"].is_number());
    for (const auto& point : curve["points"]) {
        if (point["load"] < curve["saturation_below"]) BOOST_TEST(point["latency"].get<double>() <= limit);
        if (point["load"] > curve["saturation_above"]) BOOST_TEST((point["latency"] > limit || point["saturated"]));
    }
}

BOOST_AUTO_TEST_CASE(an_option_is_left_out_where_it_has_no_effect) {
    json(small_sweep + "--traffic uniform,local --local-radius 1,2 --load 0.1");
    BOOST_TEST(column("local_radius") == " 1 2 ");
    check_refused(small_sweep + "--traffic uniform,tornado --local-radius 1,2 --out new", "--local-radius has no");
}

BOOST_AUTO_TEST_CASE(an_interrupted_sweep_resumes_with_the_points_that_it_lacks) {
    const long all = launches(small_sweep + "--out whole");
    write("launches", "");
    write("kill.sh", "echo >> launches; [ $(wc -l < launches) -gt 5 ] && kill -9 $PPID || exec \"$@\"\n");
    BOOST_TEST(shell(small_sweep + "-j 1 --launcher 'sh kill.sh'").exit_code == 137);
    BOOST_TEST(launches(small_sweep) == all - 5);
    BOOST_TEST(read("study/results.csv") == read("whole/results.csv"));
    BOOST_TEST(launches(small_sweep) == 0);
}

BOOST_AUTO_TEST_CASE(points_that_are_damaged_or_from_other_rtl_run_again) {
    const auto line = small_sweep + "--load 0.1,0.2,0.3";
    BOOST_TEST(launches(line) == 3);
    shell("sed -i 's/\"rtl_hash\": \"/&0/' study/points/*0.1.json; truncate -s 100 study/points/*0.2.json");
    BOOST_TEST(launches(line) == 2);
}

BOOST_AUTO_TEST_CASE(a_failed_point_is_marked_and_the_rest_are_kept) {
    const auto line = small_sweep + "--load 0.1 --max-cycles 100,100000";
    const auto outcome = shell(line);
    BOOST_TEST(outcome.exit_code == 1);
    BOOST_TEST(outcome.err.find("1 point failed; max-cycles 100, load 0.1: the run has not") != std::string::npos);
    BOOST_TEST(column("status") == "failed ok ");
    BOOST_TEST(read("study/report.html").find("the run has not ended") != std::string::npos);
}

BOOST_AUTO_TEST_CASE(a_launcher_that_runs_nothing_fails_the_point_until_it_is_mended) {
    BOOST_TEST(shell(small_sweep + "--launcher true").exit_code == 1);
    BOOST_TEST(shell(small_sweep + "--launcher false").exit_code == 1);
    BOOST_TEST(column("error") == "exit code 1 ");
    BOOST_TEST(launches(small_sweep) > 1);
}

BOOST_AUTO_TEST_CASE(a_bad_value_anywhere_is_refused_before_any_point_runs) {
    write("good.csv", "cycle,source,destinations,bytes\n0,0,20,8\n");
    check_refused("ouro sweep --vc-depth 4,8,17", "--vc-depth: expected a whole number from 2 to 16");
    check_refused("ouro sweep --latency-limit 50", "--latency-limit has no effect without --load");
    check_refused("ouro sweep --cycles 10,000", "write 10,000 as 10000");
    check_refused("ouro sweep --load 0.1,,0.2", "--load");
    check_refused("ouro sweep --torus 4x4,5x7 --traffic uniform,transpose", "not 5x7");
    check_refused("ouro sweep --torus 8x8,4x4 --trace good.csv", "good.csv:2");
    check_refused("ouro sweep --trace good.csv,missing.csv", "missing.csv");
    check_refused("ouro sweep --trace good.csv --load 0.1", "--load has no effect");
    check_refused("ouro sweep --trace good.csv --json good.csv", "and --json both name");
    check_refused("ouro sweep --seed $(seq -s, 101) --warmup $(seq -s, 100)", "10,000 combinations");
    check_refused("ouro sweep --seed $(seq -s, 10001)", "--seed: a list holds at most 10,000 values");
    check_refused("ouro sweep --torus 4x4,32x32 --port-model axis", "endpoint serves at most");
    check_refused("ouro sweep --launcher no-such-launcher", "no-such-launcher");
    check_refused("ouro sweep --launcher 'env; touch x'", "not one plain command");
    check_refused("ouro sweep --out good.csv", "--out");
    check_refused("ouro sweep --wave w.fst", "not an option");
}

BOOST_AUTO_TEST_CASE(a_folder_that_holds_something_else_is_not_overwritten) {
    write("flows.csv", "source,destination,rate\n0,2,0.5\n");
    json(small_sweep + "--flows flows.csv");
    json(small_sweep + "--flows flows.csv --port-model all");
    check_refused(small_sweep + "--flows flows.csv --vc-depth 3", "different study (--vc-depth differs)");
    check_refused(small_sweep + "--load 0.1", "different study");
    check_refused("flock study " + small_sweep + "--flows flows.csv", "another sweep");
    write("flows.csv", "source,destination,rate\n0,2,0.4\n");
    check_refused(small_sweep + "--flows flows.csv", "an input file has changed");
    write("results.csv", "mine");
    check_refused(small_sweep + "--out .", "results.csv exists");
}

BOOST_AUTO_TEST_CASE(file_names_stay_text_in_the_table_and_for_the_launcher) {
    const std::string name = "=a, \"b\" $(touch x); *.csv";
    write(name, "cycle,source,destinations,bytes\n0,0,1,8\n");
    BOOST_TEST(launches(fmt::format("ouro sweep --trace '{}'", name)) == 1);
    BOOST_TEST(column("trace") == "'" + name + " ");
    BOOST_TEST(!exists(path("x")));
}

BOOST_AUTO_TEST_CASE(lists_may_come_from_a_configuration_file) {
    write("study.toml", "torus = [\"4\", \"3x3\"]\n[sweep]\nload = [0.1, 0.2]\ncycles = 500\n");
    json("ouro sweep --config study.toml");
    BOOST_TEST(column("torus") == "4 4 3x3 3x3 ");
}

BOOST_AUTO_TEST_CASE(every_point_reads_the_inputs_as_they_were_at_the_start) {
    write("flows.csv", "source,destination,rate\n0,2,0.1\n");
    write("edit.sh", "\"$@\" && sed -i s/0.1/0.9/ flows.csv\n");
    const auto curves = json(small_sweep + "--flows flows.csv --vc-depth 4,16 -j 1 --launcher 'sh edit.sh'")["curves"];
    BOOST_TEST(curves[0]["points"][0]["offered_load"] == curves[1]["points"][0]["offered_load"]);
}

BOOST_AUTO_TEST_CASE(json_may_go_into_a_folder_that_is_still_to_be_made) {
    check_refused(small_sweep + "--load 0.1 --json study/study.json", "and --json both name");
    BOOST_TEST(shell(small_sweep + "--load 0.1 --json study/summary.json").exit_code == 0);
    BOOST_TEST(Json::parse(read("study/summary.json"))["curves"].size() == 1);
    check_refused(small_sweep + "--load 0.1 --json study/points/curve0-load0.1.json", "and --json both name");
}

BOOST_AUTO_TEST_CASE(a_manifest_that_is_nested_without_end_is_refused) {
    shell("mkdir study");
    write("study/study.json", "{\"options\": " + std::string(300'000, '[') + std::string(300'000, ']') + "}");
    check_refused(small_sweep, "nested more than 32 deep");
}

BOOST_AUTO_TEST_CASE(each_plot_is_also_a_file_whose_colours_and_markers_follow_the_options) {
    json(small_sweep + "--traffic uniform,tornado --vc-depth 2,8 --load 0.1,0.2");
    const auto count = [&](const std::string& pattern) {
        return shell("grep -o '" + pattern + "' study/latency.svg | sort | uniq -c | awk '{print $1}' | xargs").out;
    };
    // Two curves of each colour, which stand in the plot and in the legend.
    BOOST_TEST(count("<g stroke=\"#[0-9a-f]*") == "4 4\n");
    BOOST_TEST(count("a3.2 3.2 0 1 0 6.4\\|h6v6h-6z") == "6 6\n");
    BOOST_TEST(read("study/accepted.svg").find("vc-depth 8, traffic tornado") != std::string::npos);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace ouro
