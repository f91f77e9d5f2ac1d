#include "bench/station.hpp"

#include <fmt/format.h>

#include "support/errors.hpp"

namespace ouro::tb {

Station::Station(const Setting& setting, Node node, const Ports& ports)
    : episode_(setting.episode),
      random_(setting.random),
      node_(node),
      ports_(ports),
      scoreboard_(setting.torus, setting.routing, node, ports_, episode_.fabric.vc_depth),
      stall_checker_(scoreboard_, setting.routing, ports_) {
    if (setting.has_referee) referee_.emplace(scoreboard_, setting.routing, ports_, episode_.fabric.hop_cycles);
    const RouterPins& pins = ports_.pins;
    const Straps& straps = setting.routing.straps(node);
    // A router that has four VCs needs no strap to say so.
    const bool leaves_strap_low = ports_.vcs == few_vcs && random_.chance(0.5);
    put(pins.place, straps.place & ~layout::place_four_vcs(leaves_strap_low));
    put(pins.label, straps.label);
    std::memcpy(pins.neighbours.data(), &straps.neighbours, pins.neighbours.size());
    put(pins.credits, straps.credits);

    put(pins.rst, 1);
    for (int port = 0; port < ports_.count; ++port) put(Ports::link(pins.link_in, port), random_.bits());
    put(pins.inject, random_.bits() & ports_.ones(layout::inject_bits));
    put(pins.tap_ready, random_.bits() & ports_.ones(ports_.vcs));
    put(pins.probe_enable, random_.bits() & 1);
    for (const Pin data : {pins.link_data_in, pins.inject_data}) {
        for (std::uint8_t& byte : data) byte = static_cast<std::uint8_t>(random_.bits());
    }
}

void Station::check_reset() {
    const RouterPins& pins = ports_.pins;
    const bool drives_links = std::ranges::any_of(pins.link_out, std::identity());
    if (drives_links || get(pins.tap) != 0 || get(pins.idle) == 0) {
        throw RunFailure(fmt::format("node {} is not at rest after a reset", number(node_)));
    }
    for (const Pin pin : {pins.rst, pins.link_in, pins.inject}) put(pin, 0);
}

void Station::send(std::shared_ptr<const Packet> packet) {
    const int port = number(packet->first_hop().port);
    unsent_[port].push_back({std::move(packet)});
    ++unsent_packets_;
}

Pin Station::arrive(int port, std::uint64_t control, Token&& token) {
    put(Ports::link(ports_.pins.link_in, port), control);
    arriving_[port] = std::move(token);
    has_input_ = has_input_ || control != 0;
    return ports_.flit(ports_.pins.link_data_in, port);
}

void Station::drive(bool probing) {
    inputs_.probing = probing && referee_;  // Only it knows which VCs are withheld.
    inputs_.inject_ready = ports_.pins.inject_ready[0];
    ports_.pins.probe_enable[0] = probing ? 1 : 0;
    drive_injectors();
    drive_receivers();
}

void Station::drive_injectors() {
    std::uint64_t controls = 0;
    for (int port = 0; port < ports_.count; ++port) {
        if (unsent_[port].empty() || (episode_.gaps > 0 && random_.chance(episode_.gaps))) continue;
        const Token& token = unsent_[port].front();
        const auto control =
            layout::inject_valid(true) | layout::inject_multicast(token.packet->is_worm()) |
            layout::inject_in_q(token.packet->is_worm() && token.packet->first_hop().vc_class == VcClass::q) |
            layout::inject_tail(token.is_tail());
        controls |= control << port * layout::inject_bits;
        token.packet->write(token.flit, ports_.flit(ports_.pins.inject_data, port));
        has_input_ = true;
    }
    put(ports_.pins.inject, controls);
}

void Station::drive_receivers() {
    std::uint64_t ready = ports_.ones(ports_.vcs) & ~receiver_stalls_.next(episode_, random_);
    for (int halving = 0; halving < episode_.slowness; ++halving) ready &= random_.bits();
    put(ports_.pins.tap_ready, ready);
}

int Station::check() {
    const Moves moves = scoreboard_.read_moves();
    if (episode_.checks_stalls) {
        if (referee_) inputs_.withheld = referee_->withheld();
        const Fronts fronts = stall_checker_.check(inputs_, moves);
        if (referee_) referee_->check(inputs_, fronts, moves);
    }
    scoreboard_.check_outputs(moves, sent_);
    note_inputs();

    int moved = 0;
    for (const unsigned queues : moves.queues) moved += (queues != 0 ? 1 : 0) + ((queues & (queues - 1)) != 0 ? 1 : 0);
    const bool at_rest = scoreboard_.is_empty() && moved == 0;
    if (at_rest != (ports_.pins.idle[0] != 0)) {
        throw RunFailure(
            fmt::format("node {} is {}, but idle_o says otherwise", number(node_), at_rest ? "at rest" : "at work"));
    }
    return moved;
}

void Station::note_inputs() {
    const RouterPins& pins = ports_.pins;
    for (int port = 0; port < ports_.count; ++port) {
        if (const std::uint64_t control = ports_.link_in(port); control != 0) {
            put(Ports::link(pins.link_in, port), 0);
            scoreboard_.note_link(port, control, std::move(arriving_[port]));
        }
        if (ports_.inject(port) == 0 || !has(inputs_.inject_ready, port)) continue;
        Token& next = unsent_[port].front();
        scoreboard_.note_injection(port, Token(next));
        if (++next.flit < next.packet->flits()) continue;
        unsent_[port].pop_front();
        --unsent_packets_;
    }
    inputs_.tap_ready = get(pins.tap_ready);
    has_input_ = false;
}

}  // namespace ouro::tb
