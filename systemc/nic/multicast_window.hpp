#pragma once

#include "nic/packet_format.hpp"
#include "support/cycle.hpp"
#include "support/fifo.hpp"

namespace ouro {

/// What a multicast will make the network do, as its source can tell from the plan.
struct Spread {
    int acknowledgements = 0;
    int phases = 0;
    int hops = 0;  ///< Of the longest chain of packets, and of its acknowledgement.
};

Spread spread_of(const Torus& torus, Node source, const Phase& phase);

/// Limits the multicasts, or pieces of them, that a source has under way, so that a loaded network finishes them
/// rather than filling with more, and relays hold a bounded number.
///
/// The last destination of each packet acknowledges it, unless it relays. The window grows by one when a piece is
/// acknowledged in good time, and halves when one is late.
class MulticastWindow {
public:
    static constexpr int fewest_pieces = 1;
    static constexpr int most_pieces = 16;

    [[nodiscard]] bool is_open() const { return std::ssize(pieces_) < size_; }
    /// Needs `is_open`.
    MessageNumber start(Cycle cycle, const Spread& spread, std::size_t flits);
    /// False if none is due.
    [[nodiscard]] bool acknowledge(Cycle cycle, MessageNumber number);

private:
    struct Piece {
        int acknowledgements;  ///< Still to come.
        Cycle due;
    };

    int size_ = 2;
    std::uint32_t first_number_ = 0;
    Fifo<Piece> pieces_;
};

}  // namespace ouro
