#include <fmt/format.h>

#include <boost/test/unit_test.hpp>
#include <nlohmann/json.hpp>

#include "commands/sandbox.hpp"

namespace ouro::test {
namespace {

/// A ring of four ranks, 0 2 1 3, that rank order tangles on a ring of nodes.
constexpr std::string_view tangled_ring = "source,destination,bytes\n0,2,1000\n2,1,1000\n1,3,1000\n3,0,600\n0,3,400\n";

}  // namespace

BOOST_FIXTURE_TEST_SUITE(map_command, Sandbox)

BOOST_AUTO_TEST_CASE(the_file_holds_the_mapping_whose_hop_bytes_are_reported) {
    write("ring.csv", tangled_ring);
    const Json result = json("ouro map ring.csv --torus 4 --out mapping.csv");
    BOOST_TEST(result["hop_bytes"]["before"] == 6000);
    BOOST_TEST(result["hop_bytes"]["after"] == 4000);
    const std::vector<int> nodes = result["mapping"];
    BOOST_TEST(std::abs(nodes[0] - nodes[1]) == 2);
    BOOST_TEST(std::abs(nodes[2] - nodes[3]) == 2);
    BOOST_TEST(read("mapping.csv") ==
               fmt::format("rank,node\n0,{}\n1,{}\n2,{}\n3,{}\n", nodes[0], nodes[1], nodes[2], nodes[3]));
}

BOOST_AUTO_TEST_CASE(a_spreadsheets_file_gives_the_clean_files_mapping) {
    write("clean.csv", tangled_ring);
    write("saved.csv",
          "\xEF\xBB\xBFTraffic;;\r\nBytes;Source;Destination\r\n1,00E+03;0;2\r\n1000;2;1\r\n;;\r\n1000;1;3\r\n"
          "600;3;0\r\n400;0;3\r\n");
    BOOST_TEST(json("ouro map saved.csv")["mapping"] == json("ouro map clean.csv")["mapping"]);
}

BOOST_AUTO_TEST_CASE(ranks_leave_a_slow_node_even_at_the_price_of_hops) {
    write("ring.csv", tangled_ring);
    write("nodes.csv", "node,speed,slots\n0,1,4\n1,3,4\n");
    const std::string line = "ouro map ring.csv --torus 2 --node-file nodes.csv --effort 0.1";
    const Json result = json(line);
    BOOST_TEST(result["load_index_before"] == Json({2, 0}));
    BOOST_TEST(result["load_index"] == Json({1, 1}));
    BOOST_TEST(result["peak_load"] == Json({{"before", 4}, {"after", 1}}));
    BOOST_TEST(result["hop_bytes"]["after"] == 2000);
    BOOST_TEST(json(line + " --imbalance 10")["hop_bytes"]["after"] == 0);
}

BOOST_AUTO_TEST_CASE(silent_ranks_get_nodes_too) {
    write("pair.csv", "source,destination,bytes\n0,2,0\n1,1,8\n");
    BOOST_TEST(json("ouro map pair.csv")["mapping"].size() == 3);
    BOOST_TEST(json("ouro map pair.csv -n 5")["mapping"].size() == 5);
    check_refused("ouro map pair.csv -n 2", "pair.csv:2: there is no rank 2 among 2");
}

BOOST_AUTO_TEST_CASE(a_scattered_run_is_faster_with_the_mapping_made_from_it) {
    std::string scattered = "rank,node\n";
    for (int rank = 0; rank < 16; ++rank)
        scattered += fmt::format("{},{}\n", rank, (rank + 1) * (rank + 1) * (rank + 1) % 17 - 1);
    write("scattered.csv", scattered);
    const auto run = [&](std::string_view name) {
        // In software, the same ranks talk to each other wherever they are.
        const auto line =
            "ouro mpirun -n 16 --cycles-per-block 0 --collectives software --mapping {0}.csv --json {0}.json "
            "stencil 64 4";
        BOOST_REQUIRE(shell(fmt::format(fmt::runtime(line), name)).exit_code == 0);
        return Json::parse(read(fmt::format("{}.json", name)));
    };
    const Json before = run("scattered");
    const Json mapped = json("ouro map scattered.json --effort 0.1 --out mapped.csv");
    const Json after = run("mapped");
    BOOST_TEST(mapped["configuration"]["torus"] == "4x4");
    BOOST_TEST(mapped["hop_bytes"]["before"] > mapped["starts"]["rank_order"]);
    BOOST_TEST(after["flit_hops"] < before["flit_hops"]);
    BOOST_TEST(after["cycles"] < before["cycles"]);
    BOOST_TEST(json("ouro map mapped.json --effort 0")["hop_bytes"]["before"] == mapped["hop_bytes"]["after"]);
}

BOOST_AUTO_TEST_CASE(a_runs_busiest_rank_gets_the_fast_node) {
    BOOST_REQUIRE(shell("ouro mpirun -n 4 --json run.json stencil 4 1").exit_code == 0);
    Json run = Json::parse(read("run.json"));
    run["ranks"][2]["blocks"] = 1'000'000;
    write("run.json", run.dump());
    write("nodes.csv", "node,speed\n1,2\n");
    BOOST_TEST(json("ouro map run.json --node-file nodes.csv --effort 0.1")["mapping"][2] == 1);
}

BOOST_AUTO_TEST_CASE(ranks_are_packed_only_where_that_pays) {
    write("spread.csv", "rank,node\n0,0\n1,1\n2,2\n3,3\n");
    const auto mapped_over_given = [&](std::string_view placement, std::string_view program) {
        const auto cycles = [&](std::string_view options) {
            const auto line =
                fmt::format("ouro mpirun -n 4 --torus 2x2 --ranks-per-node 4 --json run.json {} {}", options, program);
            BOOST_REQUIRE(shell(line).exit_code == 0);
            return Json::parse(read("run.json"))["cycles"].get<double>();
        };
        const double given = cycles(placement);
        BOOST_REQUIRE(shell("ouro map run.json --effort 0.1 --out mapped.csv").exit_code == 0);
        return cycles("--mapping mapped.csv") / given;
    };
    BOOST_TEST(mapped_over_given("--mapping spread.csv", "stencil 64 2") <= 1.03);
    BOOST_TEST(mapped_over_given("", "stencil 64 2") < 0.5);
    BOOST_TEST(mapped_over_given("--mapping spread.csv", "--cycles-per-block 0 aes --chunks 8 --blocks 256") < 0.5);
}

BOOST_AUTO_TEST_CASE(a_given_imbalance_leaves_only_hop_bytes_to_count) {
    BOOST_REQUIRE(shell("ouro mpirun -n 4 --json run.json stencil 64 1").exit_code == 0);
    const std::string line = "ouro map run.json --effort 0.1 --ranks-per-node 4";
    BOOST_TEST(json(line)["hop_bytes"]["after"] > 0);
    BOOST_TEST(json(line + " --imbalance 10")["hop_bytes"]["after"] == 0);
}

BOOST_AUTO_TEST_CASE(a_runs_node_file_is_read_again_and_never_overwritten) {
    write("nodes.csv", "node,speed,slots\n0,0.1,4\n1,1,4\n");
    BOOST_REQUIRE(shell("ouro mpirun -n 4 --torus 2 --node-file nodes.csv --json run.json stencil 32 1").exit_code ==
                  0);
    BOOST_TEST(json("ouro map run.json --effort 0.1")["mapping"] == Json({1, 1, 1, 1}));
    check_refused("ouro map run.json --out nodes.csv", "both name nodes.csv");
    BOOST_REQUIRE(shell("mv nodes.csv moved.csv").exit_code == 0);
    check_refused("ouro map run.json", "name it with --node-file");
    BOOST_TEST(json("ouro map run.json --effort 0.1 --node-file moved.csv")["mapping"] == Json({1, 1, 1, 1}));
}

BOOST_AUTO_TEST_CASE(fractions_of_a_byte_count_in_full) {
    write("whole.csv", tangled_ring);
    write("tiny.csv", "source,destination,bytes\n0,2,1e-9\n2,1,1e-9\n1,3,1e-9\n3,0,6e-10\n0,3,4e-10\n");
    const Json tiny = json("ouro map tiny.csv --torus 4");
    BOOST_TEST(tiny["hop_bytes"] == Json({{"before", 6e-9}, {"after", 4e-9}}));
    BOOST_TEST(tiny["mapping"] == json("ouro map whole.csv --torus 4")["mapping"]);
    write("mixed.csv", "source,destination,bytes\n0,1,300\n1,2,0.0625\n");
    BOOST_TEST(json("ouro map mixed.csv")["hop_bytes"]["after"] == 300.0625);
}

BOOST_AUTO_TEST_CASE(bad_tables_are_refused_with_their_file_and_line) {
    write("ring.csv", tangled_ring);
    write("mapping.csv", "an earlier mapping");
    const auto check = [&](std::string_view words, std::string_view text, std::string_view cause) {
        write("bad.csv", text);
        check_refused(fmt::format("ouro map {} --torus 2x2 --out mapping.csv", words), cause);
    };
    check("bad.csv", "source,destination,bytes\n0,1,8\n1,2,-8\n", "bad.csv:3: bytes");
    check("bad.csv", "source,destination,bytes\n0,4096,8\n", "bad.csv:2: destination");
    check("bad.csv", "source,destination,bytes\n0,1,60000000000000000\n1,2,60000000000000000\n",
          "bad.csv:3: the bytes add up");
    check("bad.csv", "source,destination,bytes\n", "no row of traffic");
    check("bad.csv", "source,destination,bytes\n0,1,8\n0,4,8\n1,2,8\n", "bad.csv:3: 5 ranks do not fit the 4 slots");
    check("ring.csv --node-file bad.csv", "node,speed,slots\n0,1,1\n1,0,1\n", "bad.csv:3: speed");
    check("ring.csv --node-file bad.csv", "node,speed,slots\n4,1,1\n", "bad.csv:2: node 4");
    check("ring.csv --node-file bad.csv", "node,speed,slots\n3,1,0\n", "ring.csv:4: 4 ranks do not fit the 3 slots");
    check_refused("ouro map ring.csv --out ring.csv", "both name ring.csv");
}

BOOST_AUTO_TEST_CASE(damaged_results_are_refused) {
    BOOST_REQUIRE(shell("ouro mpirun -n 4 --json run.json stencil 4 1").exit_code == 0);
    const auto check = [&](const char* where, const Json& value, std::string_view cause) {
        Json run = Json::parse(read("run.json"));
        run[Json::json_pointer(where)] = value;
        write("bad.json", run.dump());
        check_refused("ouro map bad.json", cause);
    };
    check("/traffic/1/bytes", -8, "bad.json: traffic[1]: bytes");
    check("/traffic/0/destination", 4, "bad.json: traffic[0]: destination");
    check("/ranks/3/node", 9, "bad.json: ranks[3]: node 9");
    check("/ranks", Json::array(), "must list 1 to");
    check("/configuration/torus", 4, "ouro mpirun did not write this");
    check("/command", "run", "not a result of ouro mpirun");
    check("/format", 1000, "a later release");
    write("cut.json", "{\n\"format\": 1,\n\"comm");
    check_refused("ouro map cut.json", "cut.json:3:");
    check_refused("ouro map run.json --torus 3", "4 ranks do not fit the 3 slots");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ouro::test
