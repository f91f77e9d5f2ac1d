#include <fmt/format.h>

#include <boost/test/unit_test.hpp>

#include "commands/sandbox.hpp"
#include "fabric/fabric_options.hpp"
#include "processes/shell_words.hpp"
#include "wave/journey.hpp"

namespace ouro::test {
namespace {

void check_says(const std::string& text, std::string_view part) {
    BOOST_TEST(text.find(part) != std::string::npos, part << " is not in\n" << text);
}

std::string last_line_of(const std::string& text) {
    return text.substr(text.rfind('\n', text.size() - 2) + 1);
}

struct WithTrace : Sandbox {
    /// Message 1 waits for the link that message 0 has taken. Message 2 comes much later, and stays at its node.
    WithTrace() {
        const int flit = flit_bits() / 8;
        write("trace.csv",
              fmt::format("cycle,source,destinations,bytes\n0,1,3,{}\n2,0,3,{}\n900,5,5,4\n", 16 * flit, 2 * flit));
    }
    const std::string run = "ouro run --torus 7 --trace trace.csv ";
};

BOOST_FIXTURE_TEST_SUITE(waves, WithTrace)

BOOST_AUTO_TEST_CASE(journey_says_where_a_message_waited_and_for_whom) {
    check_says(shell(run + "--follow 1").out,
               "created at cycle 2, delivered at cycle 17\n"
               "  unicast from node 0 to node 3, injected at cycle 2\n"
               "       head      tail\n"
               "          4         6  0 x+ vc0 to node 1\n"
               "         10        12  1 x+ vc1 to node 2\n"
               "                         waited 4 cycles from 6 for its turn at the link or the buffer\n"
               "         12        14  2 x+ vc1 to node 3\n"
               "         14        16  node 3 has it at cycle 17\n");
}

BOOST_AUTO_TEST_CASE(journey_tells_of_the_queue_at_the_source) {
    write("queued.csv", "cycle,source,destinations,bytes\n2,0,3,0\n2,0,2,0\n");
    check_says(shell("ouro run --torus 7 --trace queued.csv --follow 1").out,
               "injected at cycle 3 after 1 cycle in the queue\n");
}

BOOST_AUTO_TEST_CASE(a_long_wait_for_a_vc_is_summed_up_by_the_node_that_held_it) {
    Hop hop{};
    Cycle cycle = 10;
    for (const auto& [node, packet] : {std::pair{2, 70U}, {2, 70U}, {4, 71U}, {2, 72U}, {2, 73U}}) {
        add_wait(hop, {Stall::channel_held, {{static_cast<Node>(node), packet, packet}}, cycle++});
    }
    const auto text = journey_text(Torus({7}), {.packets = {{.hops = {hop}}}});
    check_says(text, "waited 4 cycles from 10 and lost this VC 3 times to node 2\n");
    check_says(text, "waited 1 cycle from 12 for message 71 to leave the channel\n");
}

BOOST_AUTO_TEST_CASE(journey_of_a_multicast_reaches_each_destination_by_every_plan) {
    for (const auto* plan : {"multipath", "dual", "unicast", "u-torus", "md-torus"}) {
        const auto journey =
            shell(fmt::format("ouro multicast --torus 5x5 --from 7 --to 1,9,13,20 --follow 0 --plan {}", plan)).out;
        for (const int node : {1, 9, 13, 20}) check_says(journey, fmt::format("node {} has it at cycle", node));
    }
}

BOOST_AUTO_TEST_CASE(journey_keeps_out_of_a_result_on_standard_output) {
    const auto outcome = shell(run + "--follow 2 --json -");
    BOOST_TEST(outcome.out.ends_with("}\n"));
    check_says(outcome.err, "It entered no router");
}

BOOST_AUTO_TEST_CASE(waveform_covers_its_window_or_else_the_followed_message) {
    check_says(shell(run + "--wave w.fst --follow 1").out, "Waveform of 7 nodes, cycles 2 to 17: gtkwave w.gtkw");
    check_says(shell(run + "--wave w.fst --follow 1 --wave-cycles :9 --wave-nodes 2,1,2").out,
               "2 nodes, cycles 0 to 9");
    // Nothing happens in these cycles, so the simulation skips them.
    check_says(shell(run + "--wave w.fst --wave-cycles 500:600").out, "cycles 500 to 600");
}

BOOST_AUTO_TEST_CASE(what_does_not_exist_is_refused_and_spoils_no_file) {
    write("w.fst", "an older waveform");
    shell("mkdir taken.gtkw");
    for (const auto& [options, cause] : std::initializer_list<std::pair<std::string, std::string>>{
             {"--wave nowhere/w.fst", "cannot write nowhere/w.fst"},
             {"--wave taken.fst", "cannot write taken.gtkw"},
             {"--wave w.gtkw", "both name w.gtkw"},
             {"--wave w.fst --json w.gtkw", "its save file and --json both name w.gtkw"},
             {"--wave w.vcd", "FST, not VCD"},
             {"--wave -", "needs a file"},
             {"--wave w.fst --wave-nodes 7", "node 7 is not on"},
             {"--wave w.fst --wave-cycles 12", "expected FROM:TO"},
             {"--wave w.fst --wave-cycles 1,000: --max-cycles 999", "ends the run before cycle 1,000"},
             {"--wave w.fst --wave-cycles 5000:6000 --json out.json", "before cycle 5,000"},
             {"--wave w.fst --follow 3", "there is no message 3; the run has 3 messages"}}) {
        check_refused(run + options, cause);
    }
    check_refused("ouro multicast --to 1 --follow 1", "there is no message 1");
    check_refused("ouro run --torus 64x64 --wave w.fst", "choose some with --wave-nodes");
    check_refused("ouro run --torus 4 --cycles 100 --follow 8000 --max-cycles 1e6", "without sending a message 8000");
    // These would run for days.
    check_refused("ouro run --cycles 1e11 --wave w.fst --wave-cycles 1e12:", "long after");
    check_refused("ouro run --cycles 1e11 --follow 1e15", "long after");
}

BOOST_AUTO_TEST_CASE(failure_prints_a_rerun_that_a_shell_can_run) {
    shell(R"(cp trace.csv 'it'\''s $HOME; *.csv')");
    const auto failure = shell("ouro run --torus 7 --wave=old.fst --wave-nodes 1 --trace it*.csv --max-cycles 700");
    BOOST_TEST(failure.exit_code == 1);
    check_says(failure.err, "gtkwave old.gtkw");

    const auto rerun = shell(last_line_of(failure.err));
    BOOST_TEST(rerun.exit_code == 1);
    check_says(rerun.err, "gtkwave failure.gtkw");
    check_says(last_line_of(rerun.err), "its limit of 700 cycles");
}

BOOST_AUTO_TEST_CASE(rerun_dumps_the_last_200_cycles) {
    const auto failure = shell("ouro run --torus 4 --load 0.5 --max-cycles 700");
    check_says(shell(last_line_of(failure.err)).err, "Waveform of 4 nodes, cycles 501 to 700");
}

BOOST_AUTO_TEST_CASE(failure_tells_where_the_followed_message_is) {
    const auto failure = shell(run + "--follow 1 --max-cycles 8");
    check_says(failure.err, "not delivered");
    check_says(failure.err, " to node 2: its head is still here");
}

BOOST_AUTO_TEST_CASE(waveform_that_is_cut_short_replaces_nothing) {
    write("w.fst", "old");
    for (const int blocks : {1, 20, 200, 400}) {
        const auto outcome =
            shell(fmt::format("ulimit -f {}; ouro run --torus 2 --load 0.5 --cycles 3000 --wave w.fst", blocks));
        BOOST_TEST(outcome.exit_code == 1);
        check_says(outcome.err, "no room");
        BOOST_TEST(outcome.err == last_line_of(outcome.err));
        BOOST_TEST(shell("ls -A; cat w.fst").out == "trace.csv\nw.fst\nold");
    }
}

BOOST_AUTO_TEST_CASE(waveform_is_replaced_with_the_other_outputs_or_not_at_all) {
    write("w.fst", "old");
    const auto outcome = shell(run + "--wave w.fst --json /dev/full");
    BOOST_TEST(outcome.err == "ouro: cannot write /dev/full: No space left on device\n");
    BOOST_TEST(shell("ls -A; cat w.fst").out == "trace.csv\nw.fst\nold");
}

BOOST_AUTO_TEST_CASE(interrupted_run_leaves_its_waveform_and_nothing_else) {
    const auto outcome = shell(
        "ouro run --torus 2 --cycles 1e11 --wave w.fst --links links.csv & "
        "until [ -e .ouro-*/draft ]; do sleep 0.01; done; kill $!; wait $!; echo $?; ls -A; fst2vcd w.fst | tail -1 | "
        "wc -l");
    BOOST_TEST(outcome.out == "143\ntrace.csv\nw.fst\nw.gtkw\n1\n");
    check_says(outcome.err, "gtkwave w.gtkw");
}

BOOST_AUTO_TEST_CASE(words_come_back_from_a_shell_as_they_were) {
    const std::vector<std::string> words{"", "a b", "'", "\"$x\" `y`", "~", "*", "two\nlines", "#", "\\", "é;&|"};
    BOOST_TEST(shell("printf '[%s]' " + shell_line(words)).out == fmt::format("[{}]", fmt::join(words, "][")));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace ouro::test
