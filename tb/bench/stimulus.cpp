#include "bench/stimulus.hpp"

#include <algorithm>
#include <set>

namespace ouro::tb {

void Stimulus::message(Node source, const Send& send) {
    const int nodes = torus_.node_count();
    const auto another_node = [&] {
        return static_cast<Node>((number(source) + 1 + random_.below(nodes - 1)) % nodes);
    };
    if (!random_.chance(episode_.multicasts)) {
        send(unicast(source, source != Node{} && random_.chance(episode_.hot_share) ? Node{} : another_node()));
        return;
    }
    std::set<Node> chosen;
    for (int draws = 1 + random_.below(episode_.most_destinations); draws > 0; --draws) chosen.insert(another_node());
    const std::vector<Node> destinations(chosen.begin(), chosen.end());
    send_phase(source, plan_multicast(torus_, episode_.plan, source, destinations), send);
}

std::shared_ptr<const Packet> Stimulus::unicast(Node source, Node destination) {
    const int flits = body_flits();
    return std::make_shared<Packet>(torus_, routing_.first_hop(source, destination), destination, flits,
                                    random_.bits());
}

void Stimulus::send_phase(Node sender, const Phase& phase, const Send& send) {
    const auto pass_on = [&](Node receiver, const Relay& relay) {
        if (!relay.nodes.empty()) send_phase(receiver, plan_relay(torus_, receiver, relay), send);
    };
    for (const Worm& worm : phase.worms) {
        const int flits = body_flits();
        send(std::make_shared<Packet>(torus_, sender, worm, flits, random_.bits()));
        for (const Node receiver : worm.destinations) pass_on(receiver, worm.relay);
    }
    for (const Unicast& copy : phase.unicasts) {
        send(unicast(sender, copy.destination));
        pass_on(copy.destination, copy.relay);
    }
}

std::optional<Token> Stimulus::crossing(const Channel& channel) {
    const bool is_worm = channel.vc == Vc::p || channel.vc == Vc::q;
    if (is_worm != random_.chance(episode_.multicasts)) return std::nullopt;
    return is_worm ? crossing_worm(channel) : crossing_unicast(channel);
}

std::optional<Token> Stimulus::crossing_unicast(const Channel& channel) {
    for (int attempt = 0; attempt < 8; ++attempt) {
        // Routing decides at this node's own coordinates and halfway round, so those are likely.
        Coordinates place = torus_.coordinates(torus_.neighbour(channel.node, channel.port));
        for (int axis = 0; axis < torus_.dimensions(); ++axis) {
            const int side = torus_.side(axis);
            place[axis] += one_of(random_, {0, 0, side / 2 - 1 + random_.below(3), random_.below(side)});
        }
        const Node destination = torus_.node_at(place);
        if (destination == channel.node) continue;
        auto packet = unicast(channel.node, destination);
        if (packet->first_hop().port == channel.port) return Token{std::move(packet)};
    }
    return std::nullopt;
}

std::optional<Token> Stimulus::crossing_worm(const Channel& channel) {
    const Node here = torus_.neighbour(channel.node, channel.port);
    const Network network = torus_.network(channel.node, here);
    const auto& links = torus_.worm_links(channel.node, network);
    const auto link = std::ranges::find(links, channel.port, &WormLink::port);
    if (link == links.end()) return std::nullopt;

    // Places are counted from here, in the worm's direction. Its source is somewhere behind the link.
    const int nodes = torus_.node_count();
    const int source = -link->stride - random_.below(std::min(one_of(random_, {20, nodes}), nodes - link->stride));
    const auto node_at = [&](int place) {
        const int label = number(torus_.label(here)) + (network == Network::high ? place : -place);
        return torus_.node_with(static_cast<Label>((label + nodes) % nodes));
    };
    // Routing decides near this node's label and its neighbours', so those are likely.
    const auto ahead = [&] {
        const Node near = torus_.neighbour(here, static_cast<Port>(random_.below(torus_.ports())));
        const int by_neighbour = torus_.offset(here, near, network) + random_.below(one_of(random_, {3, 33}));
        const int place = one_of(
            random_, {0, random_.below(20), by_neighbour + nodes - one_of(random_, {1, 16}), random_.below(nodes)});
        return (place + 16 * nodes) % nodes % (nodes + source);
    };

    std::set<int> places{ahead()};
    for (int draws = random_.below(std::min(episode_.most_destinations, 6)); draws > 0; --draws) {
        places.insert(ahead());
        if (const int behind = -link->stride - random_.below(16); behind > source) places.insert(behind);
    }
    Worm worm{network, channel.port};
    for (const int place : places) worm.destinations.push_back(node_at(place));
    const auto served = static_cast<int>(std::distance(places.begin(), places.lower_bound(0)));
    const int flits = body_flits();
    const auto packet = std::make_shared<Packet>(torus_, node_at(source), worm, flits, random_.bits());
    return Token{packet, packet->head_after(served), served};
}

}  // namespace ouro::tb
