#include "mpi/runtime/combiner_packet.hpp"

#include <algorithm>

namespace ouro::mpi {
namespace {

struct CombinerHeader {
    std::uint64_t kind : 4;  ///< Where a PacketHeader has it.
    std::uint64_t signal : 3;
    std::uint64_t root : 12;
    std::uint64_t half_context : 14;  ///< Collectives' contexts are odd.
    std::uint64_t tag : 31;
};
static_assert(sizeof(CombinerHeader) == CombinerPacket::header_bytes && max_ranks <= 1 << 12);

/// Says that the context is too large for the header, and follows it.
constexpr Context context_follows = (1U << 14) - 1;

template <typename Value>
Value take_front(std::span<const std::byte>& bytes) {
    Value value;
    std::memcpy(&value, bytes.data(), sizeof value);
    bytes = bytes.subspan(sizeof value);
    return value;
}

}  // namespace

bool CombinerPacket::is_one(std::span<const std::byte> bytes) {
    return static_cast<PacketKind>(take_front<CombinerHeader>(bytes).kind) == PacketKind::combining;
}

CombinerPacket CombinerPacket::from_bytes(std::span<const std::byte> bytes) {
    const auto header = take_front<CombinerHeader>(bytes);
    const auto half_context = static_cast<Context>(header.half_context);
    const Context context = half_context == context_follows ? take_front<Context>(bytes) : 2 * half_context + 1;
    return {static_cast<Signal>(header.signal),
            {static_cast<int>(header.root), context, static_cast<int>(header.tag)},
            {bytes.begin(), bytes.end()}};
}

std::vector<std::byte> CombinerPacket::to_bytes() const {
    const Context half_context = std::min(operation.context / 2, context_follows);
    const CombinerHeader header{static_cast<unsigned>(PacketKind::combining), static_cast<unsigned>(signal) & 7U,
                                static_cast<unsigned>(operation.peer) & 0xfffU, half_context & context_follows,
                                static_cast<unsigned>(operation.tag) & 0x7fff'ffffU};
    const std::size_t context_bytes = half_context == context_follows ? sizeof(Context) : 0;
    std::vector<std::byte> bytes(sizeof header + context_bytes + data.size());
    std::memcpy(bytes.data(), &header, sizeof header);
    std::memcpy(bytes.data() + sizeof header, &operation.context, context_bytes);
    std::ranges::copy(data, bytes.data() + sizeof header + context_bytes);
    return bytes;
}

}  // namespace ouro::mpi
