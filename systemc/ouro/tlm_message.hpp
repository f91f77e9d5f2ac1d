#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace ouro {

/// A TLM-2.0 request or response, as it crosses the network.
struct TlmMessage {
    enum class Kind : std::uint8_t { read, write, response };

    struct Header {
        std::uint64_t address;
        std::uint32_t length;
        std::uint16_t id;
        Kind kind;
        std::int8_t status;  ///< Of a response.
    };

    Header header;
    /// Of a write's request and of a read's response: `length` bytes.
    std::vector<unsigned char> data;
    /// Of a request with byte enables: `length` of them. Each travels as one bit.
    std::vector<unsigned char> byte_enables;

    [[nodiscard]] std::vector<std::byte> to_bytes() const;
    [[nodiscard]] static TlmMessage from_bytes(std::span<const std::byte> bytes);
};

}  // namespace ouro
