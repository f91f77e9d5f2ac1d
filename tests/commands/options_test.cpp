#include <boost/test/unit_test.hpp>
#include <nlohmann/json.hpp>

#include "commands/sandbox.hpp"

namespace ouro {
namespace {

BOOST_FIXTURE_TEST_SUITE(options, test::Sandbox)

BOOST_AUTO_TEST_CASE(bad_option_gets_one_line_and_touches_no_output) {
    write("out.json", "precious");
    write("flows.csv", "source,destination,rate\n0,1,0.75\n0,2,0.5\n");
    for (const auto& [arguments, cause] : std::initializer_list<std::pair<std::string, const char*>>{
             {"--torus 65x2", "1 to 64"},
             {"--torus 64x64x2", "at most 4,096 nodes"},
             {"--torus 2x2x2x2", "1 to 3 dimensions"},
             {"--torus 8x", "--torus: expected"},
             {"--torus 5x7 --traffic transpose", "square"},
             {"--torus 5x7 --traffic bitrev", "power of two"},
             {"--traffic random", "not one of bitcomp"},
             {"--load 1.5", "--load: expected a number from 0 to 1"},
             {"--load -0.1", "--load: expected a number from 0 to 1"},
             {"--load nan", "--load: expected a number from 0 to 1"},
             {"--load", "--load"},
             {"--vc-depth 17", "from 2 to 16"},
             {"--seed 9223372036854775808", "from 0 to 9,223,372,036,854,775,807"},
             {"--cycles 0", "--cycles"},
             {"--traffic hotspot --hotspot 64", "--hotspot: node 64 is not on an 8x8 torus"},
             {"--multicast-fraction 0.1 --destinations 64", "63 others"},
             {"--trace missing.csv", "cannot read missing.csv"},
             {"--trace .", "cannot read ."},
             {"--trace 'two\nlines.csv'", "cannot read two lines.csv"},
             {"--trace /dev/zero", "not a text file"},
             {"--flows flows.csv", "flows.csv:3: the rates of node 0 add up to 1.25"},
             {"--lod 0.1", "\"--lod\" is not an option"},
             {"--trace flows.csv --load 0.1", "--load has no effect with --trace"},
             {"--local-radius 2", "--local-radius has no effect without --traffic local"},
             {"--plan dual", "--plan has no effect without multicasts"},
             {"--plan dual --multicast-fraction 1 --destinations 1", "--plan has no effect with one destination"},
             {"--multicast-fraction 1 --traffic transpose", "--traffic has no effect when every message is a"},
             {"--packet-mix '1:0.8 5:0.3'", "--packet-mix: the shares add up to 1.1"},
             {"--packet-mix 5", "--packet-mix: expected FLITS:SHARE"},
             {"--multicast-fraction 1 --destinations 9:4", "--destinations: expected a whole number from 9"},
             {"--torus 64x32 --traffic hotspot --hotspot '4, 1,024'", "write 1,024 as 1024"},
             {"--wave-nodes 1", "--wave-nodes has no effect without --wave"},
             {"--wave wave.fst --wave-cycles 9:3", "ends before it starts"},
             {"--links missing/links.csv", "cannot write missing/links.csv"},
             {"--links ./out.json", "both name"},
             {"--flows flows.csv --deliveries flows.csv", "--deliveries and --flows both name flows.csv"},
             {"--links - --deliveries /dev/stdout", "both name standard output"},
         }) {
        check_refused("ouro run --json out.json " + arguments, cause);
    }
    check_refused("ouro", "a command is missing");
    check_refused("ouro walk", "\"walk\" is not a command");
}

BOOST_AUTO_TEST_CASE(command_line_overrides_a_commands_table_which_overrides_the_top_of_the_file) {
    write("study.toml",
          "torus = '4'\nload = 0.3\nseed = 5\ncycles = 1_000\n"
          "[run]\nseed = 6\nvc_depth = 8\n[multicast]\nbytes = 3\n");
    const auto configuration = json("ouro run --load 0.05 --config study.toml")["configuration"];
    BOOST_TEST(configuration["torus"] == "4");
    BOOST_TEST(configuration["load"] == 0.05);
    BOOST_TEST(configuration["seed"] == 6);
    BOOST_TEST(configuration["vc-depth"] == 8);
}

BOOST_AUTO_TEST_CASE(idle_option_of_a_configuration_file_is_named_and_has_no_effect) {
    write("study.toml", "multicast-fraction = 0.5\n");
    write("flows.csv", "source,destination,rate\n0,1,0.5\n");
    const auto outcome = shell("ouro run --config study.toml --flows flows.csv --cycles 500 --json -");
    BOOST_TEST(outcome.err == "ouro: study.toml: --multicast-fraction has no effect with --flows\n");
    BOOST_TEST(Json::parse(outcome.out)["multicast"]["messages"] == 0);
}

BOOST_AUTO_TEST_CASE(bad_configuration_file_is_refused_with_its_line) {
    write("key.toml", "\nlod = 0.3\n");
    write("value.toml", "\n\nload = 3\n");
    write("syntax.toml", "torus = 8x8\n");
    write("large.toml", std::string(1'100'000, '#'));
    check_refused("ouro run --config large.toml", "over the limit of 1,024 KiB");
    std::string deepest;
    while (deepest.size() < 24'000) deepest += "a.";
    write("deep.toml", deepest + deepest + "a = 1");
    check_refused("ouro run --config deep.toml", "over the limit of 12,000 dots");
    for (const auto& text : {deepest + "a = 1", "[" + deepest + "a]"}) {
        write("deep.toml", text);
        check_refused("ouro run --config deep.toml", "deep.toml:1: ");
    }
    check_refused("ouro run --config key.toml", "key.toml:2: \"lod\" is not an option of ouro run");
    check_refused("ouro run --config value.toml", "value.toml:3: --load: expected");
    check_refused("ouro run --config syntax.toml", "syntax.toml:1: not TOML");
}

BOOST_AUTO_TEST_CASE(output_to_dev_stdout_is_appended_to_what_is_there) {
    const auto outcome = shell("echo before; ouro run --torus 2 --cycles 10 --json /dev/stdout");
    BOOST_REQUIRE(outcome.out.starts_with("before\n"));
    BOOST_TEST(Json::parse(outcome.out.substr(7))["command"] == "run");
    BOOST_TEST(outcome.err == "");
}

BOOST_AUTO_TEST_CASE(output_that_cannot_be_stored_is_a_failure) {
    BOOST_TEST(shell("ouro run --torus 2 --cycles 10 --json - >/dev/full").exit_code == 1);
}

BOOST_AUTO_TEST_CASE(outputs_are_replaced_all_or_none) {
    write("links.csv", "old");
    write("out.csv", "old");
    const auto outcome = shell("ulimit -f 100; ouro run --torus 2 --cycles 10 --links links.csv --report run.html");
    BOOST_TEST(outcome.exit_code == 1);
    BOOST_TEST(shell("ouro run --torus 2 --cycles 10 --deliveries out.csv --json /dev/full").exit_code == 1);
    BOOST_TEST(shell("ls -A; cat *").out == "links.csv\nout.csv\noldold");
}

BOOST_AUTO_TEST_CASE(signal_while_writing_leaves_no_draft) {
    // Nobody reads the pipe, so the command waits there with its other output drafted.
    const auto outcome = shell(
        "mkfifo pipe; ouro run --torus 2 --cycles 10 --links links.csv --json pipe & "
        "until [ -s .ouro-*/draft ]; do sleep 0.01; done; kill $!; wait $!; echo $?; ls -A");
    BOOST_TEST(outcome.out == "143\npipe\n");
}

BOOST_AUTO_TEST_CASE(every_option_of_a_run_changes_its_result_or_is_refused) {
    write("flows.csv", "source,destination,rate\n0,5,0.3\n");
    write("trace.csv", "cycle,source,destinations,bytes\n0,0,5,8\n");
    const auto results = [&](const std::string& line) {
        const auto outcome = shell(line + " --json -");
        if (outcome.err.find("has no effect") != std::string::npos) return Json(line);
        Json result = Json::parse(outcome.out);
        result.erase("configuration");
        return result;
    };
    for (const std::string traffic : {"--cycles 200", "--cycles 200 --multicast-fraction 1",
                                      "--cycles 200 --multicast-fraction 0.5 --traffic hotspot",
                                      "--cycles 200 --flows flows.csv", "--trace trace.csv"}) {
        const auto line = "ouro run --torus 4x4 " + traffic;
        const Json plain = results(line);
        for (const auto* option :
             {"--traffic transpose", "--load 0.2", "--packet-flits 2", "--packet-mix '1:0.5 2:0.5'", "--burst 4",
              "--destinations 3", "--multicast-flits 2", "--reply-flits 2", "--outstanding 1", "--service-cycles 9",
              "--hotspot 5", "--hotspot-fraction 0.9", "--local-radius 2", "--local-fraction 0.9", "--plan unicast",
              "--warmup 7", "--flit-hop-limit 1", "--latency-limit 1"}) {
            BOOST_TEST((results(line + ' ' + option) != plain), line << ' ' << option);
        }
    }
}

BOOST_AUTO_TEST_CASE(help_and_version_need_no_simulation) {
    BOOST_TEST(shell("ouro --version").out.starts_with("ouro " OURO_VERSION " (RTL "));
    BOOST_TEST(shell("ouro --help").out.find("\n  run ") != std::string::npos);
    BOOST_TEST(shell("ouro run --help").out.find("Examples:\n  ouro run ") != std::string::npos);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace ouro
