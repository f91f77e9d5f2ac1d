#include <boost/test/unit_test.hpp>
#include <functional>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "board/board.hpp"
#include "board/virtual_board.hpp"
#include "commands/sandbox.hpp"
#include "endpoint/endpoint.hpp"
#include "formats/values.hpp"

using namespace ouro;

namespace {

const std::string short_trace = "cycle,source,destinations,bytes\n3,0,1,9\n";

std::multiset<std::string> lines_of(const std::string& text) {
    std::multiset<std::string> lines;
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);) lines.insert(line);
    return lines;
}

/// A cable to a board that may spoil the frames that pass, in either direction.
class FaultyCable {
public:
    using Fault = std::function<void(const Frame&, bool to_board, std::vector<std::uint8_t>& bytes)>;

    FaultyCable(const std::filesystem::path& board, Fault fault)
        : board_(board), fault_(std::move(fault)), thread_([this](const std::stop_token& stop) { relay(stop); }) {}

    [[nodiscard]] std::string device() const { return host_.device(); }

private:
    std::vector<std::uint8_t> take_frame(std::deque<std::uint8_t>& queue, bool to_board) const {
        if (queue.size() < frame_bytes) return {};
        std::vector<std::uint8_t> bytes(queue.begin(), queue.begin() + frame_bytes);
        const auto frame = decode(bytes);
        if (!frame) bytes.resize(1);  // The rest of a reply to an earlier host.
        queue.erase(queue.begin(), queue.begin() + std::ssize(bytes));
        if (frame) fault_(*frame, to_board, bytes);
        return bytes;
    }

    void relay(const std::stop_token& stop) {
        std::deque<std::uint8_t> from_host;
        std::deque<std::uint8_t> from_board;
        std::deque<std::uint8_t> to_host;
        while (!stop.stop_requested()) {
            host_.exchange(from_host, to_host);
            board_.write(take_frame(from_host, true));
            const auto soon = SerialLine::Clock::now() + std::chrono::milliseconds(1);
            if (const auto byte = board_.read(soon)) from_board.push_back(*byte);
            std::ranges::copy(take_frame(from_board, false), std::back_inserter(to_host));
        }
    }

    PseudoTerminal host_;
    SerialLine board_;
    Fault fault_;
    std::jthread thread_;
};

struct BoardSandbox : test::Sandbox {
    void check_fails(const std::string& device, const std::string& cause) const {
        write("short.csv", short_trace);
        const auto outcome = shell("ouro board --trace short.csv --deliveries out.csv --port " + device);
        BOOST_TEST(outcome.exit_code == 1);
        BOOST_TEST(outcome.err.find(cause) != std::string::npos, "it said: " << outcome.err);
        BOOST_TEST(!exists(path("out.csv")));
    }

    void check_next_command_works(const VirtualBoard& board) const {
        write("short.csv", short_trace);
        BOOST_TEST(json("ouro board --trace short.csv --port " + board.device().string())["deliveries"] == 1);
    }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(board, BoardSandbox)

BOOST_AUTO_TEST_CASE(the_generators_of_the_virtual_board_agree_with_the_simulation) {
    const Json result = json("ouro board --virtual --messages 16 --seed 5");
    BOOST_TEST(result["agrees"] == true);
    BOOST_TEST(result["messages"] ==
               16 * parse_torus(result["configuration"]["torus"].get<std::string>()).node_count());
    BOOST_TEST(result["deliveries"].get<int>() > result["messages"].get<int>());
    BOOST_TEST(result["cycles"] == result["simulated_cycles"]);
}

BOOST_AUTO_TEST_CASE(a_trace_arrives_on_the_board_as_it_does_in_ouro_run) {
    std::string trace = "cycle,source,destinations,bytes,after\n40,1,0,0,\n0,0,0 1,5,0\n7,1,1,3,\n";
    for (int row = 0; row < 10; ++row) trace += "0,0,all," + std::to_string(segment_bytes() - row) + ",\n1,1,0,1,\n";
    write("trace.csv", trace);
    const Json result = json("ouro board --virtual --trace trace.csv --deliveries board.csv");
    const auto torus = result["configuration"]["torus"].get<std::string>();
    const std::string network = "--port-model axis --vcs 4 --vc-depth 4 --hop-cycles 3 --torus " + torus;
    json("ouro run --trace trace.csv --deliveries run.csv " + network);
    BOOST_TEST(result["messages"] == 23);
    BOOST_TEST(lines_of(read("board.csv")) == lines_of(read("run.csv")));
}

BOOST_AUTO_TEST_CASE(a_spoilt_frame_is_named_and_the_next_command_works) {
    const VirtualBoard board;
    const auto check = [&](FrameKind kind, bool towards_board, auto spoil, const std::string& cause) {
        const FaultyCable cable(board.device(), [&](const Frame& frame, bool to_board, auto& bytes) {
            if (frame.kind == kind && to_board == towards_board) spoil(frame, bytes);
        });
        check_fails(cable.device(), cause);
    };
    const auto flip = [](const Frame&, auto& bytes) { bytes[5] ^= 1; };
    check(FrameKind::append, true, flip, "a corrupt frame reached the board");
    check(
        FrameKind::append, true, [](const Frame&, auto& bytes) { bytes.resize(6); }, "a corrupt frame reached");
    check(
        FrameKind::append, true, [](const Frame&, auto& bytes) { bytes.clear(); }, "was lost");
    check(FrameKind::deliveries, false, flip, "a corrupt frame came from");
    check(
        FrameKind::deliveries, false,
        [](Frame frame, auto& bytes) {
            frame.data += std::uint64_t{1} << 32;  // One cycle late, with a sound CRC.
            std::ranges::copy(encode(frame), bytes.begin());
        },
        "board and simulation differ: node 1 of the board got a unicast of 9 bytes from node 0");
    check_next_command_works(board);
}

BOOST_AUTO_TEST_CASE(generators_that_make_too_few_messages_are_named) {
    const VirtualBoard board;
    const FaultyCable cable(board.device(), [](Frame frame, bool to_board, auto& bytes) {
        if (frame.kind != FrameKind::generate || !to_board) return;
        frame.row = 0;
        std::ranges::copy(encode(frame), bytes.begin());
    });
    const auto outcome = shell("ouro board --messages 2 --port " + cable.device());
    BOOST_TEST(outcome.exit_code == 1);
    BOOST_TEST(outcome.err == "ouro: node 0 of the board made 1 message, not 2\n");
}

BOOST_AUTO_TEST_CASE(a_host_that_died_in_mid_frame_and_mid_reply_does_not_hinder_the_next) {
    const VirtualBoard board;
    {
        SerialLine line(board.device());
        line.write(encode({FrameKind::start}));
        line.write(encode({FrameKind::deliveries, 0, board_rows - 1}));
        for (int byte = 0; byte < 50; ++byte) BOOST_REQUIRE(line.read(SerialLine::Clock::now() + SerialLine::patience));
        const FrameBytes unfinished = encode({FrameKind::status});
        line.write(std::span(unfinished).first(7));
    }
    check_next_command_works(board);
}

BOOST_AUTO_TEST_CASE(a_silent_board_is_named) {
    const PseudoTerminal nobody;
    check_fails(nobody.device(), "no answer on " + nobody.device().string());
}

BOOST_AUTO_TEST_CASE(what_a_board_cannot_do_is_refused) {
    std::string crowded = short_trace;
    for (int row = 0; row < board_rows; ++row) crowded += "0,0,1,4\n";
    write("crowded.csv", crowded);
    write("long.csv", short_trace + "0,0,1,9999\n");
    write("late.csv", short_trace + "5000000000,0,1,4\n");
    check_refused("ouro board", "either --port DEVICE or --virtual");
    check_refused("ouro board --port missing", "cannot open missing");
    check_refused("ouro board --port long.csv", "long.csv is not a serial port");
    check_refused("ouro board --virtual --torus 5x5", "not 5x5");
    check_refused("ouro board --virtual --trace long.csv --seed 2", "--seed has no effect with --trace");
    check_refused("ouro board --virtual --trace crowded.csv", "node 0 would send 513 messages");
    check_refused("ouro board --virtual --trace long.csv", "message 1: a board sends at most");
    check_refused("ouro board --virtual --messages 400", "would send 400 messages and receive");
    check_refused("ouro board --virtual --trace late.csv", "a board counts to 4,294,967,295");
}

BOOST_AUTO_TEST_CASE(what_the_endpoint_cannot_do_is_refused) {
    check_refused("ouro run --port-model axis --torus 32x32", "at most 256 nodes");
    check_refused("ouro run --port-model axis --multicast-fraction 0.1 --plan dual", "only the multipath plan");
}

BOOST_AUTO_TEST_CASE(endpoints_do_not_deadlock_past_saturation) {
    const Json result = json(
        "ouro run --port-model axis --torus 4x5 --load 1 --packet-flits 99 --multicast-fraction 0.5 --destinations 8 "
        "--warmup 0 --cycles 3000");
    BOOST_TEST(result["saturated"] == true);
    BOOST_TEST(result["multicast"]["messages"].get<int>() > 0);
}

BOOST_AUTO_TEST_SUITE_END()
