#include "mpi/collectives/multicast_forecast.hpp"

#include <algorithm>
#include <cmath>

#include "fabric/layout.hpp"
#include "mpi/collectives/link_budget.hpp"
#include "mpi/runtime/packet.hpp"
#include "nic/packet_format.hpp"
#include "topology/worm_path.hpp"

namespace ouro::mpi {
namespace {

int flits_in(PacketWriter packet) {
    int flits = 1;
    while (!packet.next().tail) ++flits;
    return flits;
}

}  // namespace

MulticastForecast::MulticastForecast(const NetworkOptions& network, FirstHop& first_hop, Node from,
                                     const std::vector<Node>& to)
    : network_(network), from_(from) {
    for (std::size_t index = 0; index < plan_names.size(); ++index) {
        const auto plan = static_cast<Plan>(index);
        if (network.port_model == PortModel::axis && plan != Plan::multipath) continue;
        Legs& legs = plans_[plan];
        if (!to.empty()) add_phase(first_hop, from, plan_multicast(network.torus, plan, from, to), legs);
    }
}

void MulticastForecast::add_phase(FirstHop& first_hop, Node sender, const Phase& phase, Legs& legs) const {
    const Torus& torus = network_.torus;
    const auto relay_from = [&](Node receiver, const Relay& relay) {
        if (!relay.is_empty()) add_phase(first_hop, receiver, plan_relay(torus, receiver, relay), legs);
    };
    for (const Worm& worm : phase.worms) {
        const ouro::Envelope envelope{from_, MessageNumber{}, worm.relay, worm.destinations.back()};
        Leg leg{sender, worm.first_hop, flits_in({torus, sender, worm, envelope, {}})};
        int hops = 0;
        for (const Node node : worm_path(torus, sender, worm)) {
            ++hops;
            if (leg.stops.size() < worm.destinations.size() && node == worm.destinations[leg.stops.size()])
                leg.stops.push_back({node, hops});
        }
        legs.push_back(std::move(leg));
        for (const Node node : worm.destinations) relay_from(node, worm.relay);
    }
    for (const auto& [to, relay] : phase.unicasts) {
        const auto number = relay.is_empty() && sender == from_ ? std::nullopt : std::optional(MessageNumber{});
        legs.push_back({sender,
                        first_hop(sender, to).port,
                        flits_in({torus, to, {from_, number, relay, to}, {}}),
                        {{to, torus.distance(sender, to)}}});
        relay_from(to, relay);
    }
}

/// The first piece makes its way through the relays, and the others follow at the pace of the busiest port.
MulticastForecast::Outcome MulticastForecast::play(Plan plan, const Legs& legs, std::size_t bytes,
                                                   std::size_t header_bytes) const {
    const std::size_t segments = std::max<std::size_t>(1, (bytes + segment_bytes - 1) / segment_bytes);
    const auto flits = static_cast<double>(flits_for(bytes + segments * header_bytes));
    const bool is_cut = plan == Plan::grid && std::ranges::count(legs, from_, &Leg::sender) < std::ssize(legs);
    const double piece = std::min(
        flits, static_cast<double>(is_cut ? std::size_t{grid_piece_flits} : flits_for(segment_bytes + header_bytes)));
    const double pieces = std::ceil(flits / piece);

    struct Use {
        double first_piece = 0;
        double all = 0;
    };
    std::map<std::pair<Node, Port>, Use> ports;
    Outcome outcome{plan, std::vector<double>(network_.torus.node_count())};
    double rest = 0;
    double pace = 0;
    double acknowledged = 0;
    for (const Leg& leg : legs) {
        Use& use = ports[{leg.sender, network_.port_model == PortModel::all ? leg.port : Port{}}];
        use.first_piece += leg.header_flits + piece;
        use.all += leg.header_flits * pieces + flits;
        rest = std::max(rest, use.all - use.first_piece);
        pace = std::max(pace, use.first_piece);
        if (leg.sender == from_) outcome.sending = std::max(outcome.sending, use.all);
        const double left = outcome.arrivals[number(leg.sender)] + use.first_piece;
        for (const Stop& stop : leg.stops)
            outcome.arrivals[number(stop.node)] = left + stop.hops * layout::hop_cycles + LinkBudget::cycles_in_nics;
        const Node end = leg.stops.back().node;
        acknowledged = std::max(
            acknowledged, outcome.arrivals[number(end)] + network_.torus.distance(end, from_) * layout::hop_cycles);
    }
    // A source's window may be at its smallest, and then doubles with each round of acknowledgements.
    for (int window = 1; plan != Plan::unicast && 2 * window - 1 < pieces; window *= 2)
        rest += std::max(0.0, acknowledged - window * pace);
    for (double& arrival : outcome.arrivals) outcome.last = std::max(outcome.last, arrival += rest);
    outcome.arrivals[number(from_)] = 0;
    return outcome;
}

MulticastForecast::Outcome MulticastForecast::quickest(std::size_t bytes, std::size_t header_bytes) const {
    std::vector<Outcome> outcomes;
    for (const auto& [plan, legs] : plans_) outcomes.push_back(play(plan, legs, bytes, header_bytes));
    return std::move(*std::ranges::min_element(outcomes, {}, &Outcome::last));
}

}  // namespace ouro::mpi
