#pragma once

#include <cstdint>
#include <memory>

#include "mpi/runtime/buffer.hpp"
#include "mpi/runtime/mpi_observer.hpp"

namespace ouro::mpi {

/// For the peer or the tag of a receive.
inline constexpr int any = -1;

/// Keeps communicators' messages apart. Even for the program's own, odd for those of collectives.
using Context = std::uint32_t;

/// What a receive is matched by.
struct Match {
    int peer;
    Context context;
    int tag;

    auto operator<=>(const Match&) const = default;
    [[nodiscard]] bool is_in_collective() const { return context % 2 == 1; }
    [[nodiscard]] bool accepts(const Match& message) const {
        return context == message.context && (peer == any || peer == message.peer) &&
               (tag == any || tag == message.tag);
    }
};

class Mailbox;

/// A send or a receive under way.
struct Transfer {
    Mailbox& owner;
    bool is_send;
    Match match;  ///< A receive's takes the message's peer and tag.
    Buffer buffer;
    CallRecord call;
    std::size_t bytes = 0;  ///< Of the message; more than a receive's buffer holds if it is truncated.
    std::size_t moved = 0;
    std::uint64_t id = 0;  ///< Counts the run's sends, or its receives.
    bool done = false;
    bool cancelled = false;
    std::vector<std::shared_ptr<MpiMessage>> records;  ///< Only for observers.
};

using TransferPointer = std::shared_ptr<Transfer>;

}  // namespace ouro::mpi
