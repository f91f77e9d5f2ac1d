#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "mpi/runtime/packet.hpp"

namespace ouro::mpi {

/// What one combiner tells another. Its header is shorter than a rank's, since several queue for each link of a leader.
struct CombinerPacket {
    enum class Signal : std::uint8_t {
        partial,        ///< To the parent: the total of a subtree.
        taken,          ///< The parent has stored it.
        refused,        ///< The parent had no room, and will ask for it.
        wanted,         ///< The parent has room now.
        partial_again,  ///< The answer to that, from a child that was refused.
        result,         ///< From the root to all.
    };
    static constexpr std::size_t header_bytes = 8;

    /// False for the packets of ranks.
    static bool is_one(std::span<const std::byte> bytes);
    static CombinerPacket from_bytes(std::span<const std::byte> bytes);
    [[nodiscard]] std::vector<std::byte> to_bytes() const;

    Signal signal;
    Match operation;  ///< The root, the context and the collective's number.
    std::vector<std::byte> data;
};

}  // namespace ouro::mpi
