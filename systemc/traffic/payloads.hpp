#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace ouro {

/// Random bytes for messages to carry. Each message is a view of one pool, from an offset of its own.
class Payloads {
public:
    Payloads(std::size_t longest, std::uint64_t seed);

    [[nodiscard]] std::span<const std::byte> of(std::uint64_t message, std::size_t bytes) const {
        return {pool_.data() + message % offsets, bytes};
    }

private:
    /// A prime, so that no regular numbering of messages keeps to a few of them.
    static constexpr std::size_t offsets = 4093;

    std::vector<std::byte> pool_;
};

/// What a message counts for in a load: a unicast's header and its payload.
std::uint64_t unicast_flits(std::size_t bytes);

/// The payload of a unicast of that many flits.
std::size_t bytes_in(int packet_flits);

}  // namespace ouro
