#include "nic/multicast_window.hpp"

#include <algorithm>

namespace ouro {
namespace {

constexpr int numbers = 1 << layout::piece_number.width();
static_assert(MulticastWindow::most_pieces < numbers);

}  // namespace

Reach reach_of(const Torus& torus, Node source, std::span<const Leg> legs) {
    Reach reach;
    for (const Leg& leg : legs) {
        if (leg.last_relays) continue;
        ++reach.acknowledgements;
        reach.phases = std::max(reach.phases, leg.phase);
        reach.hops = std::max(reach.hops, leg.chain_hops + torus.distance(leg.last, source));
    }
    return reach;
}

Cycle Reach::patience(Cycle streaming, int cycles_per_hop) const {
    constexpr int cycles_in_nics = 8;  // And for the flits before the payload, in each phase and on the way back.
    constexpr int tolerated_slowdown = 3;
    return tolerated_slowdown * (cycles_per_hop * hops + phases * streaming + (phases + 1) * cycles_in_nics);
}

Cycle patience_for_unicasts(std::size_t copies, Cycle streaming) {
    // Routers cannot tell longer waits apart, and so share their links unevenly.
    constexpr Cycle oldest_age = Cycle{layout::tick_cycles} * ((1 << layout::link_age.width()) - 1);
    return 2 * copies * streaming + oldest_age;
}

MessageNumber MulticastWindow::start(Cycle cycle, int acknowledgements, Cycle patience) {
    pieces_.push_back({acknowledgements, cycle + patience, pieces_.empty()});
    return static_cast<MessageNumber>((first_number_ + pieces_.size() - 1) % numbers);
}

bool MulticastWindow::acknowledge(Cycle cycle, MessageNumber number) {
    const std::size_t place = (static_cast<std::uint32_t>(number) - first_number_) % numbers;
    if (place >= pieces_.size() || pieces_[place].acknowledgements == 0) return false;
    Piece& piece = pieces_[place];
    if (--piece.acknowledgements == 0) {
        if (cycle <= piece.due) {
            size_ = std::min(size_ + 1, most_pieces);
        } else if (size_ > fewest_pieces) {
            size_ /= 2;
        } else if (piece.started_alone) {
            rest_ends_ = cycle + (cycle - piece.due);
        }
    }
    for (; !pieces_.empty() && pieces_.front().acknowledgements == 0; ++first_number_) pieces_.pop_front();
    return true;
}

}  // namespace ouro
