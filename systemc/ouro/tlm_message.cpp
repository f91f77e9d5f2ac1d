#include "ouro/tlm_message.hpp"

#include <algorithm>
#include <climits>
#include <cstring>
#include <tlm>
#include <utility>

#include "support/errors.hpp"

namespace ouro {
namespace {

std::size_t bytes_for_bits(std::size_t bits) {
    return (bits + CHAR_BIT - 1) / CHAR_BIT;
}

std::byte bit_in_its_byte(std::size_t bit) {
    return std::byte{1} << bit % CHAR_BIT;
}

}  // namespace

std::vector<std::byte> TlmMessage::to_bytes() const {
    std::vector<std::byte> bytes(sizeof header + data.size() + bytes_for_bits(byte_enables.size()));
    std::memcpy(bytes.data(), &header, sizeof header);
    const auto bits = std::ranges::copy(std::as_bytes(std::span(data)), bytes.data() + sizeof header).out;
    for (std::size_t index = 0; index < byte_enables.size(); ++index) {
        if (byte_enables[index] == TLM_BYTE_ENABLED) bits[index / CHAR_BIT] |= bit_in_its_byte(index);
    }
    return bytes;
}

TlmMessage TlmMessage::from_bytes(std::span<const std::byte> bytes) {
    TlmMessage message{};
    const auto take = [&](std::size_t count) {
        if (count > bytes.size()) throw RunFailure("a TLM port got a message that no TLM port sent");
        return reinterpret_cast<const unsigned char*>(std::exchange(bytes, bytes.subspan(count)).data());
    };
    std::memcpy(&message.header, take(sizeof(Header)), sizeof(Header));
    const std::size_t length = message.header.length;
    if (message.header.kind != Kind::read && !bytes.empty()) {
        const unsigned char* first = take(length);
        message.data.assign(first, first + length);
    }
    if (!bytes.empty()) {
        const unsigned char* bits = take(bytes_for_bits(length));
        for (std::size_t index = 0; index < length; ++index) {
            const bool is_enabled = (std::byte{bits[index / CHAR_BIT]} & bit_in_its_byte(index)) != std::byte{};
            message.byte_enables.push_back(is_enabled ? TLM_BYTE_ENABLED : TLM_BYTE_DISABLED);
        }
    }
    return message;
}

}  // namespace ouro
