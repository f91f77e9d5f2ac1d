// The host's end of the board protocol. The input stands in for the serial line, and no port is opened.
#include "board/board.hpp"

#include <fuzzer/FuzzedDataProvider.h>

#include <algorithm>
#include <cassert>

#include "harness.hpp"

namespace ouro {
namespace {

FuzzedDataProvider* line = nullptr;
Frame due{};

/// Chance would seldom find a right CRC, so most of what arrives is the frame that is due, with the input for data.
std::vector<std::uint8_t> next_bytes() {
    const auto choice = line->ConsumeIntegral<std::uint8_t>();
    if (choice == 0xff) return line->ConsumeBytes<std::uint8_t>(line->ConsumeIntegralInRange(1, 32));
    Frame frame{due.kind, due.node, due.row++, line->ConsumeIntegral<std::uint64_t>()};
    if (choice == 0xfe) frame.kind = static_cast<FrameKind>(line->ConsumeIntegralInRange(0, 127));
    if (choice == 0xfd) frame.node = line->ConsumeIntegralInRange(0, 15);
    if (choice == 0xfc) frame.row = line->ConsumeIntegralInRange(0, board_rows - 1);
    frame.row %= board_rows;
    auto bytes = encode(frame);
    const auto decoded = decode(bytes).value();
    assert(decoded.kind == frame.kind && decoded.node == frame.node && decoded.row == frame.row &&
           decoded.data == frame.data);
    if (choice == 0xfb) {
        bytes[line->ConsumeIntegralInRange<std::size_t>(0, frame_bytes - 1)] ^= line->ConsumeIntegralInRange(1, 255);
        assert(!decode(bytes));
    }
    return {bytes.begin(), bytes.end()};
}

void converse() {
    Board board("fuzzer");
    const Torus& torus = board.identity().torus;
    const Node node = torus.nodes().back();
    board.generate(4, 1);
    board.load(node, {{0, {Node{}}, 4}});
    board.start();
    board.deliveries(node);
}

}  // namespace

SerialLine::SerialLine(const std::filesystem::path& device) : name_(device), port_(-1) {}

void SerialLine::write(std::span<const std::uint8_t> bytes) {
    due = decode(bytes).value();
    due.row = 0;
}

std::optional<std::uint8_t> SerialLine::read(Clock::time_point /*deadline*/) {
    while (next_ == unread_.size()) {
        if (line->remaining_bytes() == 0) return std::nullopt;
        unread_ = next_bytes();
        next_ = 0;
    }
    return unread_[next_++];
}

namespace {

void fuzz(std::string_view input) {
    FuzzedDataProvider provider(reinterpret_cast<const std::uint8_t*>(input.data()), input.size());
    line = &provider;
    try {
        converse();
    } catch (const BadInput& error) {
        check_message(error);
    } catch (const RunFailure& error) {
        check_message(error);
    }
}

const Fuzzer fuzzer(fuzz);

}  // namespace
}  // namespace ouro
