#pragma once

#include "nic/packet_format.hpp"
#include "support/cycle.hpp"
#include "support/fifo.hpp"
#include "topology/legs.hpp"

namespace ouro {

/// What a multicast will make the network do, as its source can tell from the plan.
struct Reach {
    int acknowledgements = 0;
    int phases = 0;
    int hops = 0;  ///< Of the longest chain of packets, and of its acknowledgement.

    /// How long after its start a piece that streams for so long may be acknowledged, without being late.
    [[nodiscard]] Cycle patience(Cycle streaming, int cycles_per_hop) const;
};

Reach reach_of(const Torus& torus, Node source, std::span<const Leg> legs);

/// The plan `unicast` asks for no acknowledgements, so its piece is done when it has left the NIC. That may take so
/// long.
Cycle patience_for_unicasts(std::size_t copies, Cycle streaming);

/// Limits the multicasts, or pieces of them, that a source has under way, so that a loaded network finishes them
/// rather than filling with more, and relays hold a bounded number.
///
/// The last destination of each packet acknowledges it, unless it relays. The window grows by one when a piece is
/// acknowledged in good time, and halves when one is late. On a large torus even one piece a source is too many, so a
/// source whose only piece is late rests before its next.
class MulticastWindow {
public:
    static constexpr int fewest_pieces = 1;
    static constexpr int most_pieces = 16;

    [[nodiscard]] bool is_open() const { return std::ssize(pieces_) < size_; }
    [[nodiscard]] bool is_resting(Cycle cycle) const { return cycle < rest_ends_; }
    /// Needs `is_open`.
    MessageNumber start(Cycle cycle, int acknowledgements, Cycle patience);
    /// False if none is due.
    [[nodiscard]] bool acknowledge(Cycle cycle, MessageNumber number);

private:
    struct Piece {
        int acknowledgements;  ///< Still to come.
        Cycle due;
        bool started_alone;  ///< Or it may be late only from waiting for the source's own.
    };

    int size_ = fewest_pieces;
    Cycle rest_ends_ = 0;
    std::uint32_t first_number_ = 0;
    Fifo<Piece> pieces_;
};

}  // namespace ouro
