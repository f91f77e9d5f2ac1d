#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

// The frames of rtl/fpga/ouro_board_pkg.sv.

namespace ouro {

enum class FrameKind : std::uint8_t { hello = 1, append, generate, start, status, deliveries, corrupt };

struct Frame {
    FrameKind kind;
    int node = 0;
    int row = 0;
    std::uint64_t data = 0;
};

inline constexpr std::size_t frame_bytes = 15;
using FrameBytes = std::array<std::uint8_t, frame_bytes>;

/// No other byte of a frame has its top bit set.
constexpr bool starts_frame(std::uint8_t byte) {
    return byte >= 0x80;
}

FrameBytes encode(const Frame& frame);
/// Nothing unless `bytes` are one frame, with the right CRC.
std::optional<Frame> decode(std::span<const std::uint8_t> bytes);

}  // namespace ouro
