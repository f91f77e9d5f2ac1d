#pragma once

#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "mpi/runtime/shipment.hpp"

namespace ouro::mpi {

/// A long message is cut into packets of this payload, so that others get their turn on its links.
inline constexpr std::size_t segment_bytes = 4096;

enum class PacketKind : std::uint8_t {
    eager,           ///< A whole message.
    offer,           ///< Stands in the queue for a message that waits at its sender. Carries an Offer.
    accept,          ///< The offer has met its receive.
    segment,         ///< Part of an accepted message.
    withdraw,        ///< Asks to cancel an offer.
    withdrawn,       ///< Grants that.
    multicast,       ///< Part of a message for every rank of a collective but its source.
    last_multicast,  ///< Its end.
    one_sided,       ///< For the engine in the rank's process.
    one_sided_reply,
    combining,  ///< A CombinerPacket, which has a header of its own.
};

/// The start of every NIC message between ranks.
struct PacketHeader {
    PacketKind kind : 4;
    unsigned source : 14;
    unsigned destination : 14;
    std::uint32_t subject;  ///< The context; in what follows an offer, the offer's number.
    std::int32_t tag;

    [[nodiscard]] Match match() const { return {static_cast<int>(source), subject, tag}; }
};
static_assert(sizeof(PacketHeader) == 12);

struct [[gnu::packed]] Offer {
    std::uint64_t bytes;
    std::uint32_t number;  ///< Tells it from its sender's others.
};

class MpiPacket {
public:
    explicit MpiPacket(std::vector<std::byte> bytes) : bytes_(std::move(bytes)) {}
    /// With room for a payload.
    MpiPacket(PacketKind kind, int source, const Match& to, std::size_t payload_bytes = 0)
        : bytes_(sizeof(PacketHeader) + payload_bytes) {
        constexpr unsigned rank_mask = (1U << 14) - 1;
        const PacketHeader header{kind, source & rank_mask, to.peer & rank_mask, to.context, to.tag};
        std::memcpy(bytes_.data(), &header, sizeof header);
    }

    [[nodiscard]] PacketHeader header() const { return value_at<PacketHeader>(0); }
    [[nodiscard]] Offer offer() const { return value_at<Offer>(sizeof(PacketHeader)); }
    [[nodiscard]] Bytes payload() { return Bytes(bytes_).subspan(sizeof(PacketHeader)); }
    [[nodiscard]] std::span<const std::byte> bytes() const { return bytes_; }
    /// Of the message that an eager packet or an offer stands for.
    [[nodiscard]] std::size_t message_bytes() const {
        return header().kind == PacketKind::offer ? offer().bytes : bytes_.size() - sizeof(PacketHeader);
    }

private:
    template <typename Value>
    [[nodiscard]] Value value_at(std::size_t offset) const {
        Value value;
        std::memcpy(&value, &bytes_[offset], sizeof value);
        return value;
    }

    std::vector<std::byte> bytes_;
};

}  // namespace ouro::mpi
