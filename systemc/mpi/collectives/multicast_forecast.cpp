#include "mpi/collectives/multicast_forecast.hpp"

#include <algorithm>
#include <cmath>
#include <map>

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
    for (std::size_t index = 0; index < plan_names().size(); ++index) {
        const auto plan = static_cast<Plan>(index);
        if (network.port_model == PortModel::axis && plan != Plan::multipath) continue;
        const auto legs =
            legs_of(network.torus, from, to.empty() ? Phase() : plan_multicast(network.torus, plan, from, to));
        Itinerary& itinerary = itineraries_.emplace_back(Itinerary{plan, piece_flits(plan, legs)});
        for (const Leg& leg : legs) itinerary.trips.push_back(trip_of(leg, first_hop));
    }
}

MulticastForecast::Trip MulticastForecast::trip_of(const Leg& leg, FirstHop& first_hop) const {
    const Torus& torus = network_.torus;
    if (const auto* copy = std::get_if<Unicast>(&leg.packet)) {
        const auto number = copy->relay.is_empty() && leg.phase == 1 ? std::nullopt : std::optional(MessageNumber{});
        return {leg.sender,
                first_hop(leg.sender, leg.last).port,
                flits_in({torus, leg.last, {from_, number, copy->relay, leg.last}, {}}),
                {{leg.last, torus.distance(leg.sender, leg.last)}}};
    }
    const auto& worm = std::get<Worm>(leg.packet);
    const ouro::Envelope envelope{from_, MessageNumber{}, worm.relay, leg.last};
    Trip trip{leg.sender, worm.first_hop, flits_in({torus, leg.sender, worm, envelope, {}})};
    int hops = 0;
    for (const Node node : worm_path(torus, leg.sender, worm)) {
        ++hops;
        if (trip.stops.size() < worm.destinations.size() && node == worm.destinations[trip.stops.size()])
            trip.stops.push_back({node, hops});
    }
    return trip;
}

/// The first piece makes its way through the relays, and the others follow at the pace of the busiest port.
MulticastForecast::Outcome MulticastForecast::play(const Itinerary& itinerary, std::size_t bytes,
                                                   std::size_t header_bytes) const {
    const auto& [plan, cut, trips] = itinerary;
    const std::size_t segments = std::max<std::size_t>(1, (bytes + segment_bytes - 1) / segment_bytes);
    const auto flits = static_cast<double>(flits_for(bytes + segments * header_bytes));
    const double piece =
        std::min<double>(flits, cut.value_or(static_cast<int>(flits_for(segment_bytes + header_bytes))));
    const double pieces = std::ceil(flits / piece);

    struct Use {
        double first_piece = 0;
        double all = 0;
    };
    std::map<std::pair<Node, Port>, Use> ports;
    Outcome outcome{plan, std::vector<double>(network_.torus.node_count())};
    const int cycles_per_hop = network_.fabric.cycles_per_hop();
    double rest = 0;
    double pace = 0;
    double acknowledged = 0;
    for (const Trip& trip : trips) {
        Use& use = ports[{trip.sender, network_.port_model == PortModel::all ? trip.port : Port{}}];
        use.first_piece += trip.header_flits + piece;
        use.all += trip.header_flits * pieces + flits;
        rest = std::max(rest, use.all - use.first_piece);
        pace = std::max(pace, use.first_piece);
        if (trip.sender == from_) outcome.sending = std::max(outcome.sending, use.all);
        const double left = outcome.arrivals[number(trip.sender)] + use.first_piece;
        for (const Stop& stop : trip.stops)
            outcome.arrivals[number(stop.node)] = left + stop.hops * cycles_per_hop + LinkBudget::cycles_in_nics;
        const Node end = trip.stops.back().node;
        acknowledged = std::max(acknowledged,
                                outcome.arrivals[number(end)] + network_.torus.distance(end, from_) * cycles_per_hop);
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
    for (const Itinerary& itinerary : itineraries_) outcomes.push_back(play(itinerary, bytes, header_bytes));
    return std::move(*std::ranges::min_element(outcomes, {}, &Outcome::last));
}

}  // namespace ouro::mpi
