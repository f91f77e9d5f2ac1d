// What ranks, the simulator and its observers all speak of. Ranks are those of MPI_COMM_WORLD throughout.
#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "support/cycle.hpp"

namespace ouro::mpi {

/// A place in the code: the number of an executable or a shared library, above the address that its file gives.
/// It is the same in every rank, wherever the file was loaded. 0 is nowhere.
using Address = std::uint64_t;
inline constexpr int offset_bits = 48;
constexpr Address address_in(std::size_t module, Address offset) {
    return module << offset_bits | offset;
}
constexpr std::size_t module_of(Address address) {
    return address >> offset_bits;
}
constexpr Address offset_of(Address address) {
    return address & ((Address{1} << offset_bits) - 1);
}

/// How the time that a program computes for is found.
enum class Compute : std::uint8_t { counted, measured };
inline constexpr std::array<std::string_view, 2> compute_names{"counted", "measured"};

// Work is reckoned in blocks. Each of these makes one.
inline constexpr int instructions_per_block = 8;
inline constexpr int measured_nanoseconds_per_block = 2;
inline constexpr int bytes_per_block = 16;  ///< That MPI copies or combines.

/// A loop that does no more than this between two polls is only waiting. A CPU clock also sees the host's cold caches.
constexpr std::uint64_t blocks_of_idle_loop(Compute compute) {
    return compute == Compute::counted ? 64 : 2000;
}

/// Rounds down, and stops past the last cycle of any run.
inline Cycle whole_cycles(double cycles) {
    return static_cast<Cycle>(std::clamp(cycles, 0.0, static_cast<double>(last_cycle + 1)));
}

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
};

/// A message as a receive or a probe sees it.
struct Envelope {
    Match match;
    std::size_t bytes;
};

/// The same in all of a communicator's members, and never used again. MPI_COMM_WORLD's is 0.
enum class CommunicatorId : std::uint64_t {};

/// A call that can take time: one that communicates, waits or tests.
struct CallRecord {
    int rank = 0;
    std::string_view name;  ///< "MPI_Recv". The text lasts for ever.
    Address site = 0;
    Cycle entered = 0;
};

/// Who waits for whom in a collective.
enum class CollectiveShape : std::uint8_t { barrier, one_to_all, all_to_one, all_to_all, prefix };

struct CollectiveRecord {
    CallRecord call;  ///< The one that started it. Making a communicator is a collective too.
    CollectiveShape shape;
    CommunicatorId communicator;
    std::uint64_t instance;   ///< Counts the communicator's collectives, alike in all members.
    int participants;         ///< Both groups of an intercommunicator.
    std::optional<int> root;  ///< None also for the other ranks of the root's group in an intercommunicator.
    std::size_t bytes_sent;   ///< By this rank, in all of the algorithm's messages; 0 until it is completed.
    std::size_t bytes_received;
};

/// All that the choice of a collective's algorithm depends on, beside its group.
struct JobOutline {
    int kind;
    std::size_t bytes;
    int root;
    std::size_t item_bytes;  ///< 0 without a reduction.
    bool commutes;
    bool is_predefined;

    auto operator<=>(const JobOutline&) const = default;
};

}  // namespace ouro::mpi
