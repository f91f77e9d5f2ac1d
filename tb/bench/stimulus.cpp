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
    return std::make_shared<Packet>(torus_, source, routing_.first_hop(source, destination, episode_.x_first),
                                    destination, flits, random_.bits());
}

void Stimulus::send_phase(Node sender, const Phase& phase, const Send& send) {
    const auto pass_on = [&](Node receiver, const Relay& relay) {
        if (!relay.is_empty()) send_phase(receiver, plan_relay(torus_, receiver, relay), send);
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

std::optional<Crossing> Stimulus::crossing(const Link& link) {
    if (!torus_.has_link(link.node, link.port)) return std::nullopt;
    return random_.chance(episode_.multicasts) ? crossing_worm(link) : crossing_unicast(link);
}

std::optional<Crossing> Stimulus::crossing_unicast(const Link& link) {
    for (int attempt = 0; attempt < 16; ++attempt) {
        // Routing decides at this node's own coordinates and halfway round, so those are likely.
        Coordinates place = torus_.coordinates(torus_.neighbour(link.node, link.port));
        for (int axis = 0; axis < torus_.dimensions(); ++axis) {
            const int side = torus_.side(axis);
            place[axis] += one_of(random_, {0, 0, side / 2 - 1 + random_.below(3), random_.below(side)});
        }
        const Node destination = torus_.node_at(place);
        // Its class may depend on the hop before.
        const Node near = torus_.neighbour(link.node, static_cast<Port>(random_.below(torus_.ports())));
        const Node start = one_of(random_, {link.node, near});
        if (destination == start) continue;
        std::optional<Hop> hop = routing_.first_hop(start, destination, random_.chance(0.5));
        if (start != link.node) hop = routing_.unicast(*hop, destination);
        if (!hop || Link{hop->node, hop->port} != link) continue;

        // Only its flow depends on the source that it names.
        const auto source = static_cast<Node>(random_.below(one_of(random_, {2, max_nodes})));
        const int flits = body_flits();
        return Crossing{{std::make_shared<Packet>(torus_, source, *hop, destination, flits, random_.bits())},
                        hop->vc_class};
    }
    return std::nullopt;
}

std::optional<Crossing> Stimulus::crossing_worm(const Link& link) {
    const Node here = torus_.neighbour(link.node, link.port);
    const Network network = torus_.network(link.node, here);
    const auto& links = torus_.worm_links(link.node, network);
    const auto way = std::ranges::find(links, link.port, &WormLink::port);
    if (way == links.end()) return std::nullopt;

    // Places are counted from here, in the worm's direction. Its source is somewhere behind the link.
    const int nodes = torus_.node_count();
    const int room_behind = torus_.is_mesh() ? nodes - torus_.reach(link.node, network) : nodes - way->stride;
    const int source = -way->stride - random_.below(std::min(one_of(random_, {20, nodes}), room_behind));
    const int room_ahead = torus_.is_mesh() ? torus_.reach(here, network) + 1 : nodes + source;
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
        return (place + 16 * nodes) % nodes % room_ahead;
    };

    std::set<int> places{ahead()};
    for (int draws = random_.below(std::min(episode_.most_destinations, 6)); draws > 0; --draws) {
        places.insert(ahead());
        if (const int behind = -way->stride - random_.below(16); behind > source) places.insert(behind);
    }
    Worm worm{network, link.port};
    for (const int place : places) worm.destinations.push_back(node_at(place));
    const auto served = static_cast<int>(std::distance(places.begin(), places.lower_bound(0)));
    const int flits = body_flits();
    const auto packet = std::make_shared<Packet>(torus_, node_at(source), worm, flits, random_.bits());
    return Crossing{{packet, packet->head_after(served), served}, one_of(random_, {VcClass::p, VcClass::q})};
}

}  // namespace ouro::tb
