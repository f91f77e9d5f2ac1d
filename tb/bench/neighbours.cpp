#include "bench/neighbours.hpp"

#include <algorithm>

namespace ouro::tb {

Neighbours::Neighbours(const Setting& setting, Stimulus& stimulus, Station& station)
    : setting_(setting), stimulus_(stimulus), station_(station) {
    for (auto& port : far_) port.fill({.credits = setting.episode.credits});
}

void Neighbours::exchange(bool starts_packets) {
    Random& random = setting_.random;
    if (setting_.episode.long_stalls && random.chance(1.0 / 32)) {
        const std::uint64_t bits = random.bits();
        stalled_ = bits & bits >> 32;
    }
    for (int port = 0; port < station_.ports().count; ++port) {
        const std::uint8_t link = station_.ports().pins.link_out[port];
        if (layout::link_credit.of(link) != 0) ++far_[port][layout::link_credit_vc.of(link)].credits;
        if (layout::link_valid.of(link) != 0) ++far_[port][layout::link_vc.of(link)].owed_credits;
        send(port, return_credit(port), starts_packets);
    }
}

std::uint64_t Neighbours::return_credit(int port) {
    if (setting_.random.chance(setting_.episode.gaps)) return 0;
    const int first = setting_.random.below(vc_count);
    for (int step = 0; step < vc_count; ++step) {
        const int vc = (first + step) % vc_count;
        if (far_[port][vc].owed_credits == 0 || (stalled_ >> (port * vc_count + vc) & 1) != 0) continue;
        --far_[port][vc].owed_credits;
        return layout::link_credit(true) | layout::link_credit_vc(vc);
    }
    return 0;
}

void Neighbours::send(int port, std::uint64_t credit, bool starts_packets) {
    Random& random = setting_.random;
    const auto side = static_cast<Port>(port);
    const int first = random.below(vc_count);
    const bool pauses = random.chance(setting_.episode.gaps);
    for (int step = 0; step < vc_count && !pauses; ++step) {
        const int vc = (first + step) % vc_count;
        FarVc& far = far_[port][vc];
        if (far.credits == 0) continue;
        if (!far.next.packet && starts_packets && random.chance(setting_.episode.load)) {
            const Channel channel{setting_.torus.neighbour(station_.node(), side), opposite(side), static_cast<Vc>(vc)};
            far.next = stimulus_.crossing(channel).value_or(Token{});
        }
        if (!far.next.packet) continue;

        const auto control = credit | layout::link_valid(true) | layout::link_vc(vc) |
                             layout::link_head(far.next.is_head()) | layout::link_tail(far.next.is_tail());
        far.next.packet->write(far.next.flit,
                               station_.arrive(port, static_cast<std::uint8_t>(control), Token(far.next)));
        --far.credits;
        if (++far.next.flit == far.next.packet->flits()) far.next = {};
        return;
    }
    // The data wires of an empty link may carry anything.
    for (std::uint8_t& byte : station_.arrive(port, static_cast<std::uint8_t>(credit), {}).first(4)) {
        byte = static_cast<std::uint8_t>(random.bits());
    }
}

bool Neighbours::is_done() const {
    return std::ranges::all_of(far_, [&](const auto& port) {
        return std::ranges::all_of(port, [&](const FarVc& far) {
            return !far.next.packet && far.credits == setting_.episode.credits && far.owed_credits == 0;
        });
    });
}

}  // namespace ouro::tb
