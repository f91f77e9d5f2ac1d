#include <fmt/format.h>

#include <random>
#include <set>

#include "mpi/mpi_sandbox.hpp"
#include "mpi/runtime/combiner.hpp"

BOOST_FIXTURE_TEST_SUITE(combining, ouro::test::MpiSandbox)

BOOST_AUTO_TEST_CASE(a_tree_brings_every_rank_to_the_root_once) {
    using namespace ouro;
    std::mt19937 random(1);  // NOLINT(cert-msc32-c, cert-msc51-cpp)
    for (const Torus& torus : {Torus({8, 8}), Torus({5, 7}), Torus({64, 2}), Torus({4, 3, 10}), Torus({2, 1})}) {
        for (const auto shape : {mpi::TreeShape::lines, mpi::TreeShape::boxes, mpi::TreeShape::triples}) {
            mpi::Placement placement;
            std::vector<int> members;
            for (int rank = 0; rank < torus.node_count(); ++rank) {
                placement.nodes.push_back(torus.nodes()[random() % torus.node_count()]);
                members.push_back(rank);
            }
            const int root = members[random() % members.size()];
            const mpi::CombiningTree tree(torus, placement, members, root, shape);

            std::map<Node, std::multiset<int>> totals;
            std::vector<Node> order = tree.senders;
            order.push_back(placement.nodes[root]);
            for (const Node node : order) {
                const auto& station = tree.stations.at(node);
                totals[node].insert(station.ranks.begin(), station.ranks.end());
                for (const Node child : station.children) {
                    BOOST_TEST((tree.stations.at(child).parent == node));
                    totals[node].merge(totals.at(child));
                }
            }
            BOOST_TEST(std::ranges::equal(totals[order.back()], members));
        }
    }
}

BOOST_AUTO_TEST_CASE(a_packet_reads_back_the_same_with_any_context) {
    using ouro::mpi::CombinerPacket;
    for (const unsigned context : {1U, 32'765U, 32'767U, 32'769U, 0xffff'ffffU}) {
        const CombinerPacket sent{CombinerPacket::Signal::result, {4095, context, 0x7fff'ffff}, {std::byte{7}}};
        BOOST_TEST(CombinerPacket::is_one(sent.to_bytes()));
        const CombinerPacket read = CombinerPacket::from_bytes(sent.to_bytes());
        BOOST_TEST((read.signal == sent.signal && read.operation == sent.operation && read.data == sent.data));
    }
}

BOOST_AUTO_TEST_CASE(what_the_nics_lack_goes_by_software_with_the_same_result) {
    for (const std::string options : {"-n 12 --collectives multicast", "-n 7 --ranks-per-node 3",
                                      "-n 4 --port-model one --collectives multicast"}) {
        check_holds(output(options + " combining operations"), " checks, 0 wrong");
    }
}

BOOST_AUTO_TEST_CASE(every_rank_gets_the_same_bits_in_whatever_order_they_come) {
    const auto sums = [&](const std::string& mode) {
        std::set<std::string> seen;
        for (const int stride : {0, 1, 7, 17}) {
            std::istringstream lines(
                output(fmt::format("-n 18 --ranks-per-node 2 --collectives {} combining bits {}", mode, stride)));
            for (std::string line; std::getline(lines, line);) seen.insert(line);
        }
        return seen;
    };
    const auto combined = sums("multicast");
    BOOST_TEST(combined.size() == 1);
    BOOST_TEST((combined != sums("software")), "another order of adding should show");
}

BOOST_AUTO_TEST_CASE(a_full_combiner_holds_back_a_child_that_runs_ahead_and_loses_nothing) {
    BOOST_TEST(output("-n 2 --collectives multicast combining ahead 1000") ==
               fmt::format("{} ahead\nahead: 2000 checks, 0 wrong\n", ouro::mpi::Combiner::most_early));
}

BOOST_AUTO_TEST_CASE(everything_drains_after_an_overload) {
    for (const std::string options : {"-n 16 --overhead 0 --cycles-per-block 0", "-n 17 --ranks-per-node 3 --diagnose",
                                      "-n 12 --torus 2x3x2 --port-model one --overhead 1 --record trace.csv",
                                      "-n 64 --vcs 4 --vc-depth 2 --overhead 0 --cycles-per-block 0"}) {
        check_holds(output(options + " --collectives multicast combining overload 60"), " checks, 0 wrong");
    }
}

BOOST_AUTO_TEST_CASE(a_deadlock_names_whom_each_combiner_waits_for) {
    const auto outcome = mpirun("-n 3 --torus 3x1 --collectives multicast combining absent 2");
    BOOST_TEST(outcome.exit_code == 1);
    check_holds(outcome.err, "rank 0 waits in MPI_Barrier for 2 (combining.c:");
    check_holds(outcome.err, "rank 1 waits in MPI_Barrier for 0 (combining.c:");
}

BOOST_AUTO_TEST_CASE(counts_that_differ_are_an_error) {
    for (const std::string odd_rank : {"0", "1", "3"}) {
        const auto outcome = mpirun("-n 4 --ranks-per-node 2 --collectives multicast combining unequal " + odd_rank);
        BOOST_TEST(outcome.exit_code != 0);
        check_holds(outcome.err, "the ranks' counts differ");
    }
}

BOOST_AUTO_TEST_CASE(a_recording_replays_on_another_network_as_the_program_would_run) {
    const std::string program = " --collectives multicast --cycles-per-block 0 --clock-mhz 10 combining late 20";
    output("-n 16 --record trace.csv" + program);
    output("-n 16 --vc-depth 2 --record slower.csv" + program);
    const auto replayed = [&](const std::string& words) {
        return json("ouro run --torus 4x4 " + words)["cycles"].get<double>();
    };
    const double slower = replayed("--vc-depth 2 --trace slower.csv");
    BOOST_TEST(slower > 1.02 * replayed("--trace trace.csv"));
    BOOST_TEST(replayed("--vc-depth 2 --trace trace.csv") == slower, boost::test_tools::tolerance(0.01));
}

BOOST_AUTO_TEST_SUITE_END()
