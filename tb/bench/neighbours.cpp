#include "bench/neighbours.hpp"

#include <algorithm>

namespace ouro::tb {

Neighbours::Neighbours(const Setting& setting, Stimulus& stimulus, Station& station)
    : setting_(setting), stimulus_(stimulus), station_(station) {
    for (auto& port : far_) port.fill({.credits = setting.episode.fabric.vc_depth});
}

void Neighbours::exchange(bool starts_packets) {
    Random& random = setting_.random;
    stalled_ = stalls_.next(setting_.episode, random);
    for (int port = 0; port < station_.ports().count; ++port) {
        // No credit comes back while its flit is still on the link.
        const std::uint64_t credit = return_credit(port);
        const std::uint64_t link = station_.ports().link_out(port);
        if (layout::link_credit.of(link) != 0) ++far_[port][layout::link_credit_vc.of(link)].credits;
        if (layout::link_valid.of(link) != 0) ++far_[port][layout::link_vc.of(link)].owed_credits;
        if (starts_packets && random.chance(setting_.episode.load)) start_packet(port);
        send(port, credit);
    }
}

bool Neighbours::is_free(const FarVc& far) const {
    return !far.next.token.packet && far.credits == setting_.episode.fabric.vc_depth;
}

std::uint64_t Neighbours::return_credit(int port) {
    if (setting_.random.chance(setting_.episode.gaps)) return 0;
    const int first = setting_.random.below(max_vcs);
    for (int step = 0; step < max_vcs; ++step) {
        const int vc = (first + step) % max_vcs;
        if (far_[port][vc].owed_credits == 0 || has(stalled_, port * max_vcs + vc)) continue;
        --far_[port][vc].owed_credits;
        return layout::link_credit(true) | layout::link_credit_vc(vc);
    }
    return 0;
}

void Neighbours::start_packet(int port) {
    const int vc = setting_.random.below(setting_.episode.fabric.vcs);
    if (!is_free(far_[port][vc])) return;
    const auto side = static_cast<Port>(port);
    const auto crossing = stimulus_.crossing({setting_.torus.neighbour(station_.node(), side), opposite(side)});
    if (crossing && has(setting_.routing.vcs_of(crossing->vc_class), vc)) far_[port][vc].next = *crossing;
}

void Neighbours::send(int port, std::uint64_t credit) {
    Random& random = setting_.random;
    const int first = random.below(max_vcs);
    const bool pauses = random.chance(setting_.episode.gaps);
    for (int step = 0; step < max_vcs && !pauses; ++step) {
        const int vc = (first + step) % max_vcs;
        FarVc& far = far_[port][vc];
        Token& token = far.next.token;
        if (far.credits == 0 || !token.packet) continue;

        const auto control = credit | layout::link_valid(true) | layout::link_vc(vc) |
                             layout::link_head(token.is_head()) | layout::link_tail(token.is_tail()) |
                             layout::link_multicast(token.packet->is_worm()) | layout::link_class(far.next.vc_class) |
                             layout::link_age(random.below(setting_.episode.oldest_arrival + 1));
        token.packet->write(token.flit, station_.arrive(port, control, Token(token)));
        --far.credits;
        if (++token.flit == token.packet->flits()) token = {};
        return;
    }
    // The data wires of an empty link may carry anything.
    for (std::uint8_t& byte : station_.arrive(port, credit, {}).first(4))
        byte = static_cast<std::uint8_t>(random.bits());
}

bool Neighbours::is_done() const {
    return std::ranges::all_of(far_, [&](const auto& port) {
        return std::ranges::all_of(port, [&](const FarVc& far) { return is_free(far) && far.owed_credits == 0; });
    });
}

}  // namespace ouro::tb
