// Real GTKWave opens our save files, and tells what it shows.
#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/split.hpp>
#include <boost/test/unit_test.hpp>
#include <csignal>
#include <sstream>

#include "commands/sandbox.hpp"
#include "fabric/sources.hpp"
#include "wave/save_file.hpp"

namespace ouro::test {
namespace {

/// A row's name, and then its values.
using Row = std::vector<std::string>;

struct Viewer : Sandbox {
    [[nodiscard]] std::vector<Row> rows_of(std::string_view save_file, const std::vector<Cycle>& cycles) const {
        const auto outcome = shell(fmt::format("CYCLES='{}' timeout 120 xvfb-run -a gtkwave -S \"{}/read_back.tcl\" {}",
                                               fmt::join(cycles, " "), OURO_TEST_FOLDER, save_file));
        BOOST_REQUIRE_MESSAGE(outcome.exit_code == 0, outcome.out << outcome.err);
        std::vector<Row> rows;
        std::istringstream lines(read("rows.tsv"));
        for (std::string line; std::getline(lines, line);) {
            boost::split(rows.emplace_back(), line, [](char letter) { return letter == '\t'; });
        }
        return rows;
    }

    /// GTKWave leaves out, without a word, a signal that the waveform lacks.
    void check_every_signal_is_shown(std::string_view save_file, const std::vector<Row>& rows) const {
        BOOST_TEST(shell(fmt::format("grep -c '^[-+]' {}", save_file)).out == fmt::format("{}\n", rows.size()));
    }
};

/// The rows that follow a group's title, as "name: value value".
std::string rows_under(const std::vector<Row>& rows, std::string_view title, int count) {
    const auto group = std::ranges::find(rows, title, [](const Row& row) { return std::string_view(row.front()); });
    BOOST_REQUIRE_MESSAGE(rows.end() - group > count, "no group " << title);
    std::string text;
    for (const Row& row : std::span(group + 1, count)) {
        text += fmt::format("{}: {}\n", row.front(), fmt::join(row.begin() + 1, row.end(), " "));
    }
    return text;
}

/// A ring that closes at about cycle 1,000 in one direction, while the other is busy throughout.
Deadlock run_into_deadlock(const Torus& torus, const FabricOptions& options) {
    Fabric fabric(torus, options);
    Sources sources(torus, options);
    for (Cycle cycle = 0; cycle < 2000; ++cycle) {
        sources.unicast(Node{2}, Node{1}, {});
        if (cycle == 1000) sources.plant_deadlock();
        sources.offer(fabric, [&](Node node, Port port, const Flit& flit) {
            fabric.inject(node, port, flit);
            return true;
        });
        try {
            fabric.step(cycle);
        } catch (const Deadlock& deadlock) {
            return deadlock;
        }
    }
    throw std::logic_error("the ring was not found");
}

BOOST_FIXTURE_TEST_CASE(followed_message_is_laid_out_hop_by_hop_in_words, Viewer) {
    // Message 0 has the link from node 1 for a burst, in cycles 2 to 9; message 1 gets there at 6.
    write("trace.csv",
          fmt::format("cycle,source,destinations,bytes\n0,1,3,{}\n2,0,3,{}\n", 16 * flit_bytes(), 2 * flit_bytes()));
    BOOST_REQUIRE(shell("ouro run --torus 7 --trace trace.csv --follow 1 --wave \"it's a.fst\"").exit_code == 0);
    BOOST_REQUIRE(shell("mkdir moved && mv it* moved").exit_code == 0);

    const auto rows = rows_of("moved/*.gtkw", {4, 5, 6, 10, 12, 14, 16});
    check_every_signal_is_shown("moved/*.gtkw", rows);
    BOOST_TEST(rows_under(rows, "message 1: unicast from node 0 to node 3", 4) ==
               "node 0 injector: moved moved moved empty empty empty empty\n"
               "0 x+ vc0: head body tail idle idle idle idle\n"
               "node 1 buffer: empty empty arbitration moved moved empty empty\n"
               "1 x+ vc1: idle idle idle head tail idle idle\n");
    BOOST_TEST(rows_under(rows, "message 1 alone", 4) ==
               "0 x+: head body tail idle idle idle idle\n"
               "1 x+: idle idle idle head tail idle idle\n"
               "2 x+: idle idle idle idle head tail idle\n"
               "node 3 tap: idle idle idle idle idle head tail\n");
}

BOOST_FIXTURE_TEST_CASE(endpoints_show_their_streams, Viewer) {
    // Two beats over three hops show in cycles 100 + 2 * 2 + 2 * 3 + 8 and the next.
    write("trace.csv", fmt::format("cycle,source,destinations,bytes\n100,1,4,{}\n", 2 * flit_bytes()));
    // A node at a time, as GTKWave gives no values for rows that are off the screen.
    const auto endpoint_rows = [&](int node, int count) {
        const std::string run = "ouro run --torus 7 --port-model axis --trace trace.csv --wave w.fst --wave-nodes ";
        BOOST_REQUIRE(shell(run + std::to_string(node)).exit_code == 0);
        const auto rows = rows_of("w.gtkw", {99, 100, 101, 117, 118, 119});
        check_every_signal_is_shown("w.gtkw", rows);
        return rows_under(rows, fmt::format("{} endpoint", node), count);
    };
    BOOST_TEST(endpoint_rows(1, 1) == "s_axis_tvalid: 0 1 1 0 0 0\n");
    const auto receiver = endpoint_rows(4, 8);
    BOOST_TEST(receiver.find("m_axis_tvalid: 0 0 0 0 1 1\n") != std::string::npos, receiver);
    BOOST_TEST(receiver.ends_with(" 001 001\n"), receiver);  // m_axis_tid
}

BOOST_FIXTURE_TEST_CASE(port_of_a_3d_router_shows_flits_data_and_credits, Viewer) {
    // A packet of one flit from (0, 0, 0) to (0, 0, 1), long after the start.
    write("trace.csv", "cycle,source,destinations,bytes\n5000,0,4,0\n");
    BOOST_REQUIRE(shell("ouro run --torus 2x2x3 --trace trace.csv --wave w.fst --wave-cycles 4990:5010 --wave-nodes 4")
                      .exit_code == 0);

    const auto rows = rows_of("w.gtkw", {4995, 5002, 5004});
    check_every_signal_is_shown("w.gtkw", rows);
    const auto data = [](std::uint64_t value) { return fmt::format("{:0{}X}", value, flit_bits() / 4); };
    const auto header = data(layout::header_destination(pack_axes({0, 0, 1})));
    const auto port = rows_under(rows, "4 z-, facing node 0", 20);
    for (const std::string& row : {std::string("in kind: idle single idle\n"),
                                   std::string("in vc: none vc0 none\nin class: no_class u1 no_class\n"),
                                   fmt::format("in data: {0} {1} {0}\n", data(0), header),
                                   std::string("vc0 state: empty empty moved\nvc0 to: nowhere nowhere node\n"),
                                   std::string("out credit: none none vc0\ntap kind: idle idle single\n"),
                                   fmt::format("tap data: {0} {0} {1}\n", data(0), header)}) {
        BOOST_TEST(port.find(row) != std::string::npos, row << "is not in\n" << port);
    }
}

BOOST_FIXTURE_TEST_CASE(last_200_cycles_show_a_ring_close_while_other_traffic_moves, Viewer) {
    const Torus torus({5});
    const Deadlock deadlock = run_into_deadlock(torus, {.vcs = few_vcs});
    const CycleRange cycles{deadlock.cycle() - 199, deadlock.cycle()};
    const WaveOptions wave{.file = path("w.fst"), .from = cycles.first, .to = cycles.last, .nodes = deadlock.nodes()};
    BOOST_TEST(std::string(run_into_deadlock(torus, {.wave = wave, .vcs = few_vcs}).what()) == deadlock.what());
    write("w.gtkw",
          save_file_text(
              {.wave = wave.file, .torus = torus, .nodes = wave.nodes, .cycles = cycles, .deadlock = deadlock.ring()}));

    std::string expected;
    for (int x = 0; x < 5; ++x) {
        expected +=
            fmt::format("{} x+ vc1: idle head idle\nnode {} buffer: empty empty channel_held\n", x, (x + 1) % 5);
    }
    BOOST_TEST(rows_under(rows_of("w.gtkw", {cycles.first, 1010, cycles.last}), "deadlock", 10) == expected);
}

BOOST_FIXTURE_TEST_CASE(interrupted_run_leaves_a_waveform_that_opens, Viewer) {
    // The draft appears with the first cycle that is dumped.
    const auto outcome = shell(
        "ouro run --torus 2 --cycles 1e12 --wave w.fst --wave-nodes 0 & "
        "for try in $(seq 600); do test -s .ouro-*/draft && break; sleep 0.1; done; sleep 0.3; kill $!; wait $!");
    BOOST_TEST(outcome.exit_code == 128 + SIGTERM);
    BOOST_TEST(outcome.err.find("gtkwave w.gtkw") != std::string::npos);
    BOOST_TEST(shell("ls -A").out == "w.fst\nw.gtkw\n");

    const auto rows = rows_of("w.gtkw", {0});
    check_every_signal_is_shown("w.gtkw", rows);
    BOOST_TEST(rows_under(rows, "0 x+, facing node 1", 1) == "in kind: idle\n");
}

}  // namespace
}  // namespace ouro::test
