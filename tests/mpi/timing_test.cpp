#include <iterator>

#include "fabric/fabric_options.hpp"
#include "mpi/mpi_sandbox.hpp"
#include "support/text.hpp"

namespace {

struct Timing : ouro::test::MpiSandbox {
    std::vector<double> collective_cycles(const std::string& options, const std::string& mode,
                                          const std::string& words) {
        std::istringstream lines(
            output(options + " --cycles-per-block 0 --collectives " + mode + " time_collective " + words));
        return {std::istream_iterator<double>(lines), {}};
    }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(timing, Timing)

BOOST_AUTO_TEST_CASE(two_runs_give_the_same_result_bit_for_bit) {
    BOOST_TEST(result("-n 6 stencil 8 3").dump() == result("-n 6 stencil 8 3").dump());
    BOOST_TEST(result("-n 4 --ranks-per-node 2 windows").dump() == result("-n 4 --ranks-per-node 2 windows").dump());
}

BOOST_AUTO_TEST_CASE(computing_takes_its_blocks_times_their_cycles_over_the_nodes_speed) {
    write("nodes.csv", "node,speed,slots\n1,0.5,1\n");
    const auto ranks = result("-n 2 --cycles-per-block 3 --node-file nodes.csv scenes compute 100000")["ranks"];
    BOOST_TEST(ranks[0]["blocks"] > 50'000);
    BOOST_TEST(ranks[0]["end"] == 3 * ranks[0]["blocks"].get<long>());
    BOOST_TEST(ranks[1]["end"] == 6 * ranks[1]["blocks"].get<long>());
    BOOST_TEST(cycles("-n 2 --cycles-per-block 0 scenes compute 100000") == 0);
}

BOOST_AUTO_TEST_CASE(calls_are_still_timed_after_an_error_handler_has_thrown) {
    const auto rank = result("-n 1 throwing_handler")["ranks"][0];
    BOOST_TEST(rank["mpi_cycles"] == rank["end"].get<long>() - rank["compute_cycles"].get<long>());
    BOOST_TEST(rank["mpi_cycles"] >= 40);
}

BOOST_AUTO_TEST_CASE(the_report_gives_the_runs_cycles_and_how_computing_was_timed) {
    const long length = cycles("-n 2 --report run.html scenes compute 100000");
    check_holds(read("run.html"), "torus, " + ouro::with_commas(length) + " cycles");
    check_holds(read("run.html"), "Computing was counted");
}

BOOST_AUTO_TEST_CASE(memset_is_charged_by_the_byte) {
    const long once = cycles("-n 1 scenes clear 1600000");
    BOOST_TEST(once > 100'000);
    BOOST_TEST(std::abs(cycles("-n 1 scenes clear 3200000") - 2 * once) < 1000);
}

BOOST_AUTO_TEST_CASE(ranks_of_one_node_share_its_core_and_use_no_link) {
    const auto shared = result("-n 2 --ranks-per-node 2 scenes compute 100000");
    BOOST_TEST(shared["cycles"] ==
               shared["ranks"][0]["compute_cycles"].get<long>() + shared["ranks"][1]["compute_cycles"].get<long>());
    BOOST_TEST(result("-n 2 --torus 2x2 --ranks-per-node 2 scenes send 50000")["flit_hops"] == 0);
}

BOOST_AUTO_TEST_CASE(a_message_takes_two_overheads_and_two_cycles_a_hop) {
    const std::string run = "-n 2 --torus 8x8 --cycles-per-block 0 ";
    write("far.csv", "\xEF\xBB\xBFRank;Node\r\n1;36\r\n0;0\r\n");
    const long near = cycles(run + "scenes send 8");
    BOOST_TEST(cycles(run + "--overhead 120 scenes send 8") == near + 200);
    BOOST_TEST(cycles(run + "--mapping far.csv scenes send 8") == near + 2 * 7);
}

BOOST_AUTO_TEST_CASE(only_a_long_message_keeps_its_sender_waiting) {
    const auto sender_waits = [&](const std::string& limit) {
        return result("-n 2 --eager-limit " + limit + " scenes send 100")["ranks"][0]["mpi_cycles"].get<long>();
    };
    BOOST_TEST(sender_waits("100") == 20);
    BOOST_TEST(sender_waits("99") > 1000);
}

BOOST_AUTO_TEST_CASE(clocks_are_simulated) {
    BOOST_TEST(output("-n 1 --seed 5 scenes sleep 3600") == "1735693205 3600.000 3600.000\n");
    BOOST_TEST(cycles("-n 1 --clock-mhz 50 --cycles-per-block 0 scenes sleep 2") == 100'000'000);
    BOOST_TEST(cycles("-n 1 --cycles-per-block 0 scenes alarm 2") == 2'000'000'000);
}

BOOST_AUTO_TEST_CASE(loops_on_the_clock_or_a_probe_let_time_pass_and_step_no_router) {
    for (const std::string cost : {"0", "2"}) {
        const auto spun = result("-n 1 --cycles-per-block " + cost + " scenes spin 1");
        BOOST_TEST((spun["cycles"] >= 1'000'000'000 && spun["cycles"] < 1'000'100'000));
        const auto late = result("-n 2 --cycles-per-block " + cost + " scenes late");
        BOOST_TEST((late["cycles"] >= 1'000'000'000 && late["cycles"] < 1'000'002'000));
        BOOST_TEST(late["router_steps"] < 100);
    }
}

BOOST_AUTO_TEST_CASE(recorded_trace_replays_with_the_same_flits) {
    const auto run = result("-n 9 --collectives multicast --record trace.csv stencil 8 2");
    BOOST_TEST(json("ouro run --torus 3x3 --trace trace.csv")["flit_hops"] == run["flit_hops"]);
    const ouro::Json one_message{{"source", 0}, {"destination", 1}, {"messages", 1}, {"bytes", 70'000}};
    BOOST_TEST(result("-n 2 scenes send 70000")["traffic"] == ouro::Json::array({one_message}));
}

BOOST_AUTO_TEST_CASE(one_sided_data_crosses_the_network) {
    // Each of two ranks puts and gets 3,000 integers.
    BOOST_TEST(result("-n 2 windows")["flit_hops"] > 2 * 2 * 3000 * 32 / ouro::flit_bits());
}

BOOST_AUTO_TEST_CASE(reordering_brings_neighbours_closer) {
    const auto hops = [&](const std::string& words) {
        return result("-n 32 --torus 8x4 halo " + words)["flit_hops"].get<double>();
    };
    const double perfect = hops("0 4 8");
    BOOST_TEST(hops("0 8 4") > 1.5 * perfect);
    BOOST_TEST(hops("1 8 4") < 1.05 * perfect);
}

BOOST_AUTO_TEST_CASE(multicast_broadcasts_256_bytes_four_times_sooner_than_the_tree) {
    const double tree = collective_cycles("-n 64", "software", "world bcast 256").at(0);
    const double multicast = collective_cycles("-n 64", "auto", "world bcast 256").at(0);
    // Wider flits shorten the tree's six transfers, and the multicast's one.
    BOOST_TEST(tree >= (ouro::flit_bits() == 32 ? 4 : 3) * multicast);
}

BOOST_AUTO_TEST_CASE(combining_ends_a_barrier_and_a_short_allreduce_two_and_a_half_times_sooner) {
    for (const std::string words : {"world barrier 0", "world allreduce 8"}) {
        BOOST_TEST(collective_cycles("-n 64", "software", words).at(0) >=
                       2.5 * collective_cycles("-n 64", "auto", words).at(0),
                   words);
    }
}

BOOST_AUTO_TEST_CASE(each_multicast_goes_by_the_plan_that_suits_its_length) {
    const auto plan_of_broadcast = [&](const std::string& bytes) {
        output("-n 64 --record trace.csv time_collective world bcast " + bytes);
        const std::string trace = read("trace.csv");
        return trace.substr(0, trace.find('\n', trace.find('\n') + 1));
    };
    check_holds(plan_of_broadcast("8"), "grid");
    BOOST_TEST(plan_of_broadcast("1024").find("grid") == std::string::npos);
}

BOOST_AUTO_TEST_CASE(auto_is_within_5_percent_of_the_better_choice) {
    for (const std::string words : {"world barrier 0", "world bcast 4 1024", "world reduce 8 256",
                                    "world allreduce 4 256 1024", "split allgather 256 4096"}) {
        const auto chosen = collective_cycles("-n 35 --torus 5x7", "auto", words);
        const auto software = collective_cycles("-n 35 --torus 5x7", "software", words);
        const auto multicast = collective_cycles("-n 35 --torus 5x7", "multicast", words);
        BOOST_REQUIRE(!chosen.empty());
        for (std::size_t size = 0; size < chosen.size(); ++size) {
            BOOST_TEST(chosen[size] <= 1.05 * std::min(software.at(size), multicast.at(size)),
                       words << ", size " << size);
        }
    }
}

BOOST_AUTO_TEST_CASE(the_simulator_holds_a_thousand_ranks_in_300_megabytes, *boost::unit_test::label("memory")) {
    const auto outcome = mpirun("-n 1024 scenes barrier");
    BOOST_TEST(outcome.exit_code == 0, outcome.err);
    BOOST_TEST(outcome.peak_kilobytes < 300'000);
}

BOOST_AUTO_TEST_CASE(the_simulator_keeps_no_copy_of_a_long_message, *boost::unit_test::label("memory")) {
    // The peak is that of the largest process.
    const auto peak = [&](const std::string& bytes) {
        return mpirun("-n 2 --ranks-per-node 2 scenes send " + bytes).peak_kilobytes;
    };
    BOOST_TEST(peak("8388608") < peak("1") + 4096);
}

BOOST_AUTO_TEST_SUITE_END()
