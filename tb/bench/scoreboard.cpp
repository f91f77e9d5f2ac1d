#include "bench/scoreboard.hpp"

#include <fmt/format.h>

#include "support/errors.hpp"
#include "topology/worm_path.hpp"

namespace ouro::tb {

Scoreboard::Scoreboard(const Torus& torus, const RtlRouting& routing, Node node, const Ports& ports, int credits)
    : torus_(torus), routing_(routing), node_(node), ports_(ports) {
    for (auto& port : outputs_) port.fill({credits});
}

void Scoreboard::fail(int port, int queue, const std::string& what) const {
    const Held* held = front(port, queue);
    throw RunFailure(fmt::format("node {}, port {}, {}: {}{}", number(node_), name_of(static_cast<Port>(port)),
                                 queue == injector ? "injector" : "input " + name_of(static_cast<Vc>(queue)),
                                 held != nullptr ? name_of(held->token) + " " : "", what));
}

Moves Scoreboard::read_moves() const {
    Moves moves;
    for (int port = 0; port < ports_.count; ++port) {
        const std::uint8_t link = ports_.pins.link_out[port];
        if (layout::link_credit.of(link) == 0) continue;
        const int vc = layout::link_credit_vc.of(link);
        const Held* held = front(port, vc);
        if (held == nullptr) fail(port, vc, "returns a credit though it holds no flit");
        moves.queues[port] = 1U << vc;
        if (!held->onward) continue;
        const int onward = number(held->onward->port);
        if ((moves.outputs >> onward & 1) != 0) fail(port, vc, "left for a link that another flit took");
        moves.outputs |= 1U << onward;
        moves.source[onward] = port;
    }
    for (int port = 0; port < ports_.count; ++port) {
        if (layout::link_valid.of(ports_.pins.link_out[port]) == 0 || (moves.outputs >> port & 1) != 0) continue;
        if (front(port, injector) == nullptr) fail(port, injector, "is empty, and the link has a flit from no input");
        moves.queues[port] |= 1U << injector;
        moves.outputs |= 1U << port;
        moves.source[port] = port;
    }
    return moves;
}

void Scoreboard::check_outputs(const Moves& moves, ByPort<Token>& sent) {
    for (int port = 0; port < ports_.count; ++port) {
        const std::uint8_t link = ports_.pins.link_out[port];
        const bool pops = layout::link_credit.of(link) != 0;
        const auto credit = pops ? layout::link_credit.mask | layout::link_credit_vc.mask : 0;
        if (((moves.outputs >> port & 1) == 0 && (link & ~credit) != 0) ||
            (!pops && (ports_.tap(port) != 0 || layout::link_credit_vc.of(link) != 0))) {
            fail(port, injector, "has wires beside it, on the link or the tap, that carry nothing and are not zero");
        }
        for (unsigned queues = moves.queues[port]; queues != 0; queues &= queues - 1) {
            const int queue = std::countr_zero(queues);
            Held& held = queues_[port][queue].front();
            if (queue != injector) check_tap(port, queue, held);
            if (held.onward) {
                check_link(port, queue, held);
                sent[number(held.onward->port)] = std::move(held.token);
            }
            queues_[port][queue].pop_front();
            --flits_;
        }
    }
}

void Scoreboard::check_tap(int port, int vc, const Held& held) const {
    const unsigned tap = ports_.tap(port);
    if (!held.delivered) {
        if (tap != 0) fail(port, vc, "is delivered where it should not be");
        return;
    }
    if (tap != (layout::local_valid(true) | layout::local_vc(vc) | layout::local_tail(held.token.is_tail()))) {
        fail(port, vc, tap == 0 ? "is not delivered" : "is delivered with the wrong VC or tail");
    }
    if (!held.token.packet->matches(held.token.flit, ports_.flit(ports_.pins.tap_data, port))) {
        fail(port, vc, "is delivered with other data");
    }
}

void Scoreboard::check_link(int port, int queue, const Held& held) {
    const Channel& onward = *held.onward;
    const Token& token = held.token;
    const auto breach = [&](const char* what) { fail(port, queue, fmt::format("{} {}", what, name_of(onward))); };

    const std::uint8_t link = ports_.pins.link_out[number(onward.port)];
    if (layout::link_valid.of(link) == 0 || static_cast<Vc>(layout::link_vc.of(link)) != onward.vc) {
        breach("left its queue but is not on channel");
    }
    Output& channel = outputs_[number(onward.port)][number(onward.vc)];
    if (channel.credits-- == 0) breach("is sent without a credit on channel");
    const bool head = token.is_head();
    if (channel.owner != (head ? nullptr : token.packet.get())) breach("mixes with another packet on channel");
    channel.owner = token.is_tail() ? nullptr : token.packet.get();
    if ((layout::link_head.of(link) != 0) != head || (layout::link_tail.of(link) != 0) != token.is_tail()) {
        breach("has the wrong head or tail mark on channel");
    }
    if (!token.packet->matches(token.flit, ports_.flit(ports_.pins.link_data_out, number(onward.port)))) {
        breach("has other data on channel");
    }
}

void Scoreboard::note_link(int port, std::uint8_t control, Token&& token) {
    if (layout::link_credit.of(control) != 0) ++outputs_[port][layout::link_credit_vc.of(control)].credits;
    if (layout::link_valid.of(control) == 0) return;

    const int vc = layout::link_vc.of(control);
    Route& its_route = arriving_[port][vc];
    if (layout::link_head.of(control) != 0) {
        const auto side = static_cast<Port>(port);
        its_route = route({torus_.neighbour(node_, side), opposite(side), static_cast<Vc>(vc)}, token);
    }
    const Packet& packet = *token.packet;
    if (its_route.serves) ++token.served;
    const bool is_routing = token.flit < packet.routing_flits();
    const bool dropped = is_routing && token.flit < packet.head_after(token.served);
    queues_[port][vc].push_back(
        {std::move(token), dropped ? std::nullopt : its_route.onward, its_route.serves && !is_routing});
    ++flits_;
}

void Scoreboard::note_injection(int port, Token&& token) {
    const Channel onward = token.packet->first_hop();
    queues_[port][injector].push_back({std::move(token), onward, false});
    ++flits_;
}

/// A worm's links come from the topology's definition. A unicast's, and all lanes, come from the RTL's routing modules,
/// which users are free to change; a unicast must still take a shortest path.
Scoreboard::Route Scoreboard::route(const Channel& arrived, const Token& token) const {
    const Packet& packet = *token.packet;
    const bool serves = packet.destinations()[token.served] == node_;
    const int served = token.served + (serves ? 1 : 0);
    if (served == std::ssize(packet.destinations())) return {std::nullopt, true};

    const Node target = packet.destinations()[served];
    std::optional<Channel> onward;
    bool is_right = false;
    if (packet.network()) {
        onward = routing_.worm(arrived, packet.word(packet.head_after(served), 0));
        is_right = onward && onward->port == next_hop(torus_, node_, target, *packet.network()).port;
    } else {
        onward = routing_.unicast(arrived, target);
        is_right =
            onward && torus_.distance(torus_.neighbour(node_, onward->port), target) < torus_.distance(node_, target);
    }
    if (!is_right) {
        throw RunFailure(fmt::format("node {}: {} is routed off its path, to {}", number(node_), name_of(token),
                                     onward ? "channel " + name_of(*onward) : "no channel"));
    }
    return {onward, serves};
}

}  // namespace ouro::tb
