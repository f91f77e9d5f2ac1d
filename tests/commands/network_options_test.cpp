#include <fmt/format.h>

#include <boost/test/unit_test.hpp>
#include <nlohmann/json.hpp>

#include "commands/sandbox.hpp"

BOOST_FIXTURE_TEST_SUITE(network_options, ouro::test::Sandbox)

BOOST_AUTO_TEST_CASE(a_mesh_has_no_way_round_and_results_name_it) {
    write("t.csv", "cycle,source,destinations,bytes\n0,0,19,0\n");
    const auto result = json("ouro run --mesh 5x4 --trace t.csv --links links.csv");
    BOOST_TEST(result["unicast"]["mean_hops"] == 4 + 3);
    BOOST_TEST(result["configuration"]["mesh"] == "5x4");
    BOOST_TEST(result["configuration"]["torus"].is_null());
    BOOST_TEST(read("links.csv").find("\n0,1,x+") != std::string::npos);
    BOOST_TEST(read("links.csv").find("\n0,4,x-") == std::string::npos);
    check_refused("ouro run --mesh 4x4 --torus 4x4", "--torus has no effect with --mesh");
    write("both.toml", "mesh = \"5x4\"\ntorus = \"5x4\"\n");
    const auto both = shell("ouro run --config both.toml --trace t.csv");
    BOOST_TEST(both.out.starts_with("5x4 mesh"));
    BOOST_TEST(both.err == "ouro: both.toml: --torus has no effect with --mesh\n");
    check_refused("ouro run --mesh 65", "the sides of a mesh are 1 to 64");
}

BOOST_AUTO_TEST_CASE(local_traffic_on_a_mesh_keeps_its_radius) {
    const auto result = json("ouro run --mesh 5x3 --traffic local --local-fraction 1 --cycles 500");
    BOOST_TEST(result["unicast"]["mean_hops"] == 1);
    check_refused("ouro run --mesh 3x3 --traffic local --local-radius 2", "lower the local radius");
}

BOOST_AUTO_TEST_CASE(the_endpoint_multicasts_on_a_mesh) {
    for (const char* shape : {"7", "5x3", "3x2x3"}) {
        const auto broadcast = [&](const char* ports) {
            return json(fmt::format("ouro multicast --mesh {} --from 4 --to all --port-model {}", shape, ports));
        };
        const auto by_endpoint = broadcast("axis");
        const auto by_nic = broadcast("all");
        BOOST_TEST(by_endpoint["arrivals"].size() == by_nic["arrivals"].size());
        BOOST_TEST(by_endpoint["networks"]["high"]["hops"] == by_nic["networks"]["high"]["hops"]);
    }
}

BOOST_AUTO_TEST_CASE(a_recording_and_a_mapping_keep_their_mesh) {
    BOOST_TEST(shell("ouro mpirun -n 6 --mesh 3x2 --hop-cycles 3 --record t.csv --json run.json stencil").exit_code ==
               0);
    BOOST_TEST(json("ouro run --trace t.csv")["configuration"]["mesh"] == "3x2");
    BOOST_TEST(shell("ouro map run.json --out m.csv").out.find("--mesh 3x2") != std::string::npos);
}

BOOST_AUTO_TEST_CASE(the_summary_names_the_depth_that_would_cover_the_credit_loop) {
    const auto advises = [&](const std::string& options, std::string_view words) {
        return shell("ouro multicast --to 5 " + options).out.find(words) != std::string::npos;
    };
    BOOST_TEST(advises("--hop-cycles 3 --link-cycles 2", "--vc-depth 9 would"));
    BOOST_TEST(advises("--link-cycles 8", "a depth of 20, over the limit of 16"));
    BOOST_TEST(!advises("--link-cycles 2", "credit loop"));
    BOOST_TEST(shell("ouro sweep --torus 3 --vc-depth 2,8 --load 0.1 --cycles 100").out.find("--vc-depth 4 would") !=
               std::string::npos);
}

BOOST_AUTO_TEST_CASE(a_torus_and_a_mesh_override_each_other_as_two_values_of_one_option_do) {
    write("top.toml", "mesh = '2x2'\n");
    write("table.toml", "mesh = '2x2'\n[run]\ntorus = '3'\n");
    const auto torus_of = [&](const std::string& command) {
        return json(command + " --load 0.1 --cycles 100")["configuration"]["torus"];
    };
    BOOST_TEST(torus_of("ouro run --config top.toml --torus 3") == "3");
    BOOST_TEST(torus_of("ouro sweep --config top.toml --torus 3")[0] == "3");
    BOOST_TEST(torus_of("ouro run --config table.toml") == "3");
    BOOST_TEST(torus_of("ouro run --config table.toml --mesh 4").is_null());
}

BOOST_AUTO_TEST_CASE(a_lone_source_of_multicasts_never_rests) {
    const auto cycles = [&](const std::string& options, int messages) {
        std::string trace = "cycle,source,destinations,bytes\n";
        for (int message = 0; message < messages; ++message) trace += "0,0,1 2,4096\n";
        write("t.csv", trace);
        return json("ouro run --trace t.csv " + options)["cycles"].get<int>();
    };
    for (const char* options : {"--torus 4x4 --plan unicast", "--mesh 3 --link-cycles 8 --vc-depth 4"}) {
        BOOST_TEST(cycles(options, 12) <= 12 * (cycles(options, 1) + 20), options);
    }
}

BOOST_AUTO_TEST_CASE(a_mapping_heeds_long_links) {
    write("scattered.csv", "rank,node\n0,4\n1,9\n2,13\n3,12\n4,1\n5,15\n6,11\n7,7\n");
    const auto cycles = [&](const std::string& placement) {
        const auto command = "ouro mpirun -n 8 --mesh 4x4 --hop-cycles 3 --link-cycles 8 --cycles-per-block 0 " +
                             placement + " --json run.json stencil 4 6";
        BOOST_TEST(shell(command).exit_code == 0);
        return ouro::Json::parse(read("run.json"))["cycles"].get<double>();
    };
    const double in_order = cycles("");
    cycles("--mapping scattered.csv");
    BOOST_TEST(shell("ouro map run.json --out m.csv").exit_code == 0);
    BOOST_TEST(cycles("--mapping m.csv") <= 1.03 * in_order);
}

BOOST_AUTO_TEST_CASE(the_model_refuses_what_it_does_not_cover) {
    for (const char* option : {"--mesh 8x8", "--hop-cycles 3", "--link-cycles 1"}) {
        check_refused(fmt::format("ouro model {}", option), "the model covers only tori");
    }
}

BOOST_AUTO_TEST_SUITE_END()
