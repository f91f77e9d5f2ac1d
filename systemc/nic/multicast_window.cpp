#include "nic/multicast_window.hpp"

#include <algorithm>

#include "topology/worm_path.hpp"

namespace ouro {
namespace {

constexpr int numbers = 1 << layout::piece_number.width();
static_assert(MulticastWindow::most_pieces < numbers);

/// `so_far` is the chain that led to the sender.
void add_phase(const Torus& torus, Node source, Node sender, const Phase& phase, Spread so_far, Spread& spread) {
    ++so_far.phases;
    const auto arrive = [&](Node receiver, const Relay& relay, int hops, bool is_last) {
        const Phase next = relay.is_empty() ? Phase() : plan_relay(torus, receiver, relay);
        if (!next.is_empty()) {
            add_phase(torus, source, receiver, next, {.phases = so_far.phases, .hops = so_far.hops + hops}, spread);
        } else if (is_last) {
            ++spread.acknowledgements;
            spread.phases = std::max(spread.phases, so_far.phases);
            spread.hops = std::max(spread.hops, so_far.hops + hops + torus.distance(receiver, source));
        }
    };
    for (const Worm& worm : phase.worms) {
        const int hops = worm_hops(torus, sender, worm);
        for (const Node node : worm.destinations) arrive(node, worm.relay, hops, node == worm.destinations.back());
    }
    for (const Unicast& copy : phase.unicasts) {
        arrive(copy.destination, copy.relay, torus.distance(sender, copy.destination), true);
    }
}

}  // namespace

Spread spread_of(const Torus& torus, Node source, const Phase& phase) {
    Spread spread;
    add_phase(torus, source, source, phase, {}, spread);
    return spread;
}

MessageNumber MulticastWindow::start(Cycle cycle, const Spread& spread, std::size_t flits) {
    constexpr int cycles_in_nics = 8;  // And for the flits before the payload, in each phase and on the way back.
    const Cycle when_idle =
        layout::hop_cycles * spread.hops + spread.phases * flits + (spread.phases + 1) * cycles_in_nics;
    constexpr int tolerated_slowdown = 3;
    pieces_.push_back({spread.acknowledgements, cycle + tolerated_slowdown * when_idle});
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
        } else {
            rest_ends_ = cycle + (cycle - piece.due);
        }
    }
    for (; !pieces_.empty() && pieces_.front().acknowledgements == 0; ++first_number_) pieces_.pop_front();
    return true;
}

}  // namespace ouro
