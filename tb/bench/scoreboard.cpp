#include "bench/scoreboard.hpp"

#include <fmt/format.h>

#include "support/errors.hpp"
#include "topology/worm_path.hpp"

namespace ouro::tb {

Scoreboard::Scoreboard(const Torus& torus, const RtlRouting& routing, Node node, const Ports& ports, int credits)
    : torus_(torus), routing_(routing), node_(node), ports_(ports), credits_(credits) {
    for (auto& port : outputs_) port.fill({credits});
}

void Scoreboard::fail(int port, int queue, const std::string& what) const {
    const Held* held = front(port, queue);
    throw RunFailure(fmt::format("node {}, port {}, {}: {}{}", number(node_), name_of(static_cast<Port>(port)),
                                 queue == injection_queue ? "injector" : "input " + name_of(static_cast<Vc>(queue)),
                                 held != nullptr ? name_of(held->token) + " " : "", what));
}

unsigned Scoreboard::empty_vcs(Port port, std::uint64_t arriving) const {
    const unsigned returns = layout::link_credit.of(arriving) << layout::link_credit_vc.of(arriving);
    unsigned empty = 0;
    for (int vc = 0; vc < max_vcs; ++vc) {
        const Output& output = outputs_[number(port)][vc];
        if (!output.is_in_packet && output.credits + (has(returns, vc) ? 1 : 0) == credits_) empty |= 1U << vc;
    }
    return empty;
}

Moves Scoreboard::read_moves() const {
    Moves moves;
    for (int port = 0; port < ports_.count; ++port) {
        const std::uint64_t link = ports_.link_out(port);
        if (layout::link_credit.of(link) == 0) continue;
        const int vc = layout::link_credit_vc.of(link);
        if (vc >= ports_.vcs) fail(port, 0, fmt::format("has beside it a credit for VC {}, which the link lacks", vc));
        const Held* held = front(port, vc);
        if (held == nullptr) fail(port, vc, "returns a credit though it holds no flit");
        moves.queues[port] = 1U << vc;
        if (!held->forwarded) continue;
        const int onward = number(passage(port, vc).onward.value().port);
        if (has(moves.outputs, onward)) fail(port, vc, "left for a link that another flit took");
        moves.outputs |= 1U << onward;
    }
    for (int port = 0; port < ports_.count; ++port) {
        if (layout::link_valid.of(ports_.link_out(port)) == 0 || has(moves.outputs, port)) continue;
        if (front(port, injection_queue) == nullptr) {
            fail(port, injection_queue, "is empty, and the link has a flit from no input");
        }
        moves.queues[port] |= 1U << injection_queue;
        moves.outputs |= 1U << port;
    }
    return moves;
}

void Scoreboard::check_outputs(const Moves& moves, ByPort<Token>& sent) {
    for (int port = 0; port < ports_.count; ++port) {
        const std::uint64_t link = ports_.link_out(port);
        const bool pops = layout::link_credit.of(link) != 0;
        const auto credit = layout::link_credit.mask | layout::link_credit_vc.mask;
        if ((!has(moves.outputs, port) && (link & ~credit) != 0) ||
            (!pops && (ports_.tap(port) != 0 || (link & credit) != 0))) {
            fail(port, injection_queue,
                 "has wires beside it, on the link or the tap, that carry nothing and are not zero");
        }
        for (unsigned queues = moves.queues[port]; queues != 0; queues &= queues - 1) {
            const int queue = std::countr_zero(queues);
            Held& held = queues_[port][queue].front();
            Passage& its = passages_[port][queue];
            const bool is_tail = held.token.is_tail();
            if (queue != injection_queue) check_tap(port, queue, held);
            if (held.forwarded) {
                check_link(port, queue, held.token);
                sent[number(its.onward.value().port)] = std::move(held.token);
            }
            ++its.flits_gone;
            if (is_tail) its = {};
            queues_[port][queue].pop_front();
            --flits_;
        }
    }
}

void Scoreboard::check_tap(int port, int vc, const Held& held) const {
    const std::uint64_t tap = ports_.tap(port);
    if (!held.delivered) {
        if (tap != 0) fail(port, vc, "is delivered where it should not be");
        return;
    }
    const Packet& packet = *held.token.packet;
    if (tap != (layout::tap_valid(true) | layout::tap_multicast(packet.is_worm()) | layout::tap_vc(vc) |
                layout::tap_tail(held.token.is_tail()))) {
        fail(port, vc, tap == 0 ? "is not delivered" : "is delivered with the wrong kind, VC or tail");
    }
    if (!packet.matches(held.token.flit, ports_.flit(ports_.pins.tap_data, port))) {
        fail(port, vc, "is delivered with other data");
    }
    const auto is_of_its_flow = [&](const Passage& other) {
        return other.serves && other.packet->source() == packet.source() &&
               other.packet->is_worm() == packet.is_worm() && other.arrived_in == passage(port, vc).arrived_in;
    };
    if (follows(port, vc, is_of_its_flow)) fail(port, vc, "is delivered before the tail of an earlier one of its flow");
}

void Scoreboard::check_link(int port, int queue, const Token& token) {
    Passage& its = passages_[port][queue];
    const Hop& onward = its.onward.value();
    const auto breach = [&](const char* what) { fail(port, queue, fmt::format("{} {}", what, name_of(onward))); };

    const std::uint64_t link = ports_.link_out(number(onward.port));
    const auto vc = static_cast<Vc>(layout::link_vc.of(link));
    if (layout::link_valid.of(link) == 0 || static_cast<VcClass>(layout::link_class.of(link)) != onward.vc_class) {
        breach("left its queue but is not on link");
    }
    if (token.is_head()) {
        check_head(port, queue, vc);
        its.onward_vc = vc;
    }
    if (its.onward_vc != vc) breach("is not on the VC that its head took on link");
    Output& channel = outputs_[number(onward.port)][number(vc)];
    if (channel.credits-- == 0) breach("is sent without a credit on link");
    channel.is_in_packet = !token.is_tail();

    const auto marks = layout::link_head.mask | layout::link_tail.mask | layout::link_multicast.mask;
    if ((link & marks) != (layout::link_head(token.is_head()) | layout::link_tail(token.is_tail()) |
                           layout::link_multicast(token.packet->is_worm()))) {
        breach("has the wrong head, tail or multicast mark on link");
    }
    if (!token.packet->matches(token.flit, ports_.flit(ports_.pins.link_data_out, number(onward.port)))) {
        breach("has other data on link");
    }
}

void Scoreboard::check_head(int port, int queue, Vc onward_vc) const {
    const Hop& onward = passage(port, queue).onward.value();
    if (!has(free_vcs(onward), number(onward_vc))) {
        fail(port, queue, fmt::format("takes {}, which is not free on link {}", name_of(onward_vc), name_of(onward)));
    }
    // One that is delivered here too may be held up at the tap, but then so is the rest of its flow.
    const auto goes_its_way = [&](const Passage& other) {
        return other.onward == onward && !other.onward_vc && !other.serves;
    };
    if (queue != injection_queue && follows(port, queue, goes_its_way)) {
        fail(port, queue, "overtakes a head that goes the same way");
    }
}

void Scoreboard::note_link(int port, std::uint64_t control, Token&& token) {
    if (layout::link_credit.of(control) != 0) ++outputs_[port][layout::link_credit_vc.of(control)].credits;
    if (layout::link_valid.of(control) == 0) return;

    const int vc = layout::link_vc.of(control);
    Passage& its = passages_[port][vc];
    if (layout::link_head.of(control) != 0) {
        const auto side = static_cast<Port>(port);
        const auto vc_class = static_cast<VcClass>(layout::link_class.of(control));
        its = route({torus_.neighbour(node_, side), opposite(side), vc_class}, token);
    }
    const Packet& packet = *token.packet;
    if (its.serves) ++token.served;
    const bool is_routing = token.flit < packet.routing_flits();
    const bool dropped = is_routing && token.flit < packet.head_after(token.served);
    queues_[port][vc].push_back({std::move(token), its.onward && !dropped, its.serves && !is_routing});
    ++flits_;
}

void Scoreboard::note_injection(int port, Token&& token) {
    if (token.is_head())
        passages_[port][injection_queue] = {.packet = token.packet, .onward = token.packet->first_hop()};
    queues_[port][injection_queue].push_back({std::move(token), true, false});
    ++flits_;
}

/// A worm's links come from the topology's definition. A unicast's, and all classes, come from the RTL's routing
/// modules, which users are free to change; a unicast must still take a shortest path.
Passage Scoreboard::route(const Hop& arrived, const Token& token) {
    const Packet& packet = *token.packet;
    const bool serves = packet.destinations()[token.served] == node_;
    Passage passage{.packet = token.packet, .arrival = ++heads_, .arrived_in = arrived.vc_class, .serves = serves};
    const int served = token.served + (serves ? 1 : 0);
    if (served == std::ssize(packet.destinations())) return passage;

    const Node target = packet.destinations()[served];
    std::optional<Hop>& onward = passage.onward;
    bool is_right = false;
    if (const auto& network = packet.network()) {
        onward = routing_.worm(arrived, packet.word(packet.head_after(served), 0));
        is_right = onward && onward->port == next_hop(torus_, node_, target, *network).port;
    } else {
        onward = routing_.unicast(arrived, target);
        is_right =
            onward && torus_.distance(torus_.neighbour(node_, onward->port), target) < torus_.distance(node_, target);
    }
    if (!is_right) {
        throw RunFailure(fmt::format("node {}: {} is routed off its path, to {}", number(node_), name_of(token),
                                     onward ? "link " + name_of(*onward) : "no link"));
    }
    return passage;
}

}  // namespace ouro::tb
