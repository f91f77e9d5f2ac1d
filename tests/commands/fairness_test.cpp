#include <fmt/format.h>

#include <boost/test/unit_test.hpp>
#include <nlohmann/json.hpp>
#include <random>

#include "commands/sandbox.hpp"

BOOST_FIXTURE_TEST_SUITE(fairness, ouro::test::Sandbox)

BOOST_AUTO_TEST_CASE(at_load_1_the_worst_source_of_each_pattern_gets_two_fifths_of_the_mean) {
    for (const char* pattern : {"uniform", "transpose", "bitcomp", "bitrev", "shuffle", "tornado", "neighbor"}) {
        const auto result = json(fmt::format("ouro run --load 1 --warmup 2000 --cycles 4000 --traffic {}", pattern));
        BOOST_TEST(result["least_accepted_load"].get<double>() >= 0.4 * result["accepted_load"].get<double>(), pattern);
    }
}

BOOST_AUTO_TEST_CASE(on_meshes_and_with_longer_hops_the_worst_source_gets_a_fifth_of_the_mean) {
    for (const char* network : {"--mesh 8x8", "--mesh 5x7", "--mesh 3x3x3", "--hop-cycles 3 --link-cycles 1"}) {
        for (const char* pattern : {"uniform", "tornado"}) {
            const auto command =
                fmt::format("ouro run --load 1 --warmup 2000 --cycles 3000 {} --traffic {}", network, pattern);
            const auto result = json(command);
            BOOST_TEST(result["least_accepted_load"].get<double>() >= 0.2 * result["accepted_load"].get<double>(),
                       command);
        }
    }
}

BOOST_AUTO_TEST_CASE(at_load_1_three_cycles_a_hop_carry_four_fifths_of_what_two_do) {
    for (const char* pattern : {"uniform", "tornado"}) {
        const auto accepted = [&](int hop_cycles) {
            return json(fmt::format("ouro run --load 1 --warmup 1000 --cycles 2000 --traffic {} --hop-cycles {}",
                                    pattern, hop_cycles))["accepted_load"]
                .get<double>();
        };
        BOOST_TEST(accepted(3) >= 0.8 * accepted(2), pattern);
    }
}

BOOST_AUTO_TEST_CASE(multicasts_at_load_1_keep_finishing_at_every_source) {
    for (const auto& [network, least_load] :
         {std::pair{"--vcs 4", 0.018}, {"--torus 16x16", 0.009}, {"--torus 16x8 --plan unicast", 0.018}}) {
        const auto result = json(fmt::format(
            "ouro run {} --load 1 --multicast-fraction 1 --packet-flits 17 --warmup 6000 --cycles 6000", network));
        BOOST_TEST(result["accepted_load"].get<double>() > least_load, network);
        BOOST_TEST(result["least_accepted_load"].get<double>() > 0, network);
    }
}

// Those loads are 0.8 and 0.7 of the ones at which `multipath` saturates.
BOOST_AUTO_TEST_CASE(the_endpoint_keeps_its_load_and_serves_every_source_of_multicasts_at_load_1) {
    for (const auto& [vcs, least_load] : {std::pair{6, 0.03}, {4, 0.02}}) {
        const auto result = json(fmt::format(
            "ouro run --port-model axis --vcs {} --load 1 --multicast-fraction 1 --packet-flits 17 --warmup 4000 "
            "--cycles 10000",
            vcs));
        const auto accepted = result["accepted_load"].get<double>();
        BOOST_TEST(accepted > least_load, vcs << " VCs");
        BOOST_TEST(result["least_accepted_load"].get<double>() >= accepted / 4, vcs << " VCs");
    }
}

BOOST_AUTO_TEST_CASE(every_source_of_random_flows_at_full_rate_delivers) {
    std::mt19937 random(1);
    for (const auto& [shape, nodes] : {std::pair{"torus 9", 9},
                                       {"torus 5x3", 15},
                                       {"torus 3x6", 18},
                                       {"torus 3x3x3", 27},
                                       {"mesh 5x3", 15},
                                       {"mesh 4x3 --hop-cycles 3", 12}}) {
        for (const char* ports : {"all", "one", "axis"}) {
            for (const int vcs : {4, 6}) {
                // Flows that crowd onto a few nodes share the most links.
                const auto targets = 1 + random() % nodes;
                std::string flows = "source,destination,rate\n";
                for (int source = 0; source < nodes; ++source) {
                    flows += fmt::format("{},{},1\n", source, random() % targets);
                }
                write("flows.csv", flows);
                const auto command = fmt::format(
                    "ouro run --{} --port-model {} --vcs {} --flows flows.csv --packet-flits {} --warmup 1000 "
                    "--cycles 4000",
                    shape, ports, vcs, 1 + random() % 12);
                BOOST_TEST(json(command)["least_accepted_load"].get<double>() > 0, command << "\n" << flows);
            }
        }
    }
}

BOOST_AUTO_TEST_CASE(three_streams_through_one_link_get_about_a_third_each) {
    write("flows.csv", "source,destination,rate\n0,3,1\n1,4,1\n2,5,1\n");
    const auto result = json("ouro run --torus 16 --flows flows.csv --warmup 1000 --cycles 4000");
    BOOST_TEST(result["least_accepted_load"].get<double>() > 0.2);
}

BOOST_AUTO_TEST_SUITE_END()
