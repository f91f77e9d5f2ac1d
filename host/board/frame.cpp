#include "board/frame.hpp"

#include <algorithm>
#include <bitset>
#include <boost/crc.hpp>

namespace ouro {
namespace {

constexpr int body_bytes = 12;
constexpr int byte_bits = 7;
constexpr int kind_shift = 77;
constexpr int node_shift = 73;
constexpr int row_shift = 64;

using Body = std::bitset<std::size_t{body_bytes} * byte_bits>;

std::uint64_t bits_of(const Body& body, int shift, int width) {
    return (body >> shift & Body(~std::uint64_t{0} >> (64 - width))).to_ullong();
}

/// The most significant bits go first.
void spread(const Body& value, std::span<std::uint8_t> bytes) {
    int shift = static_cast<int>(bytes.size()) * byte_bits;
    for (std::uint8_t& byte : bytes) {
        shift -= byte_bits;
        byte = static_cast<std::uint8_t>(bits_of(value, shift, byte_bits));
    }
}

}  // namespace

FrameBytes encode(const Frame& frame) {
    FrameBytes bytes{};
    spread(Body(static_cast<std::uint8_t>(frame.kind)) << kind_shift | Body(frame.node) << node_shift |
               Body(frame.row) << row_shift | Body(frame.data),
           std::span(bytes).first(body_bytes));
    bytes.front() |= 0x80;
    boost::crc_ccitt_type crc;
    crc.process_bytes(bytes.data(), body_bytes);
    spread(crc.checksum(), std::span(bytes).subspan(body_bytes));
    return bytes;
}

std::optional<Frame> decode(std::span<const std::uint8_t> bytes) {
    if (bytes.size() != frame_bytes) return std::nullopt;
    Body body;
    for (const std::uint8_t byte : bytes.first(body_bytes)) body = body << byte_bits | Body(byte & 0x7fU);
    const Frame frame{static_cast<FrameKind>(bits_of(body, kind_shift, byte_bits)),
                      static_cast<int>(bits_of(body, node_shift, kind_shift - node_shift)),
                      static_cast<int>(bits_of(body, row_shift, node_shift - row_shift)), bits_of(body, 0, row_shift)};
    return std::ranges::equal(encode(frame), bytes) ? std::optional(frame) : std::nullopt;
}

}  // namespace ouro
