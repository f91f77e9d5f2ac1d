#pragma once

#include <optional>
#include <vector>

#include "fabric/first_hop.hpp"
#include "nic/network_options.hpp"
#include "topology/legs.hpp"

namespace ouro::mpi {

/// A guess at how one source's multicast to one set of nodes fares on an idle network, by each plan.
class MulticastForecast {
public:
    struct Outcome {
        Plan plan;
        std::vector<double> arrivals;  ///< By node, from the start.
        double last = 0;
        double sending = 0;  ///< The cycles for which the source's busiest port is taken.
    };

    /// `to` does not hold `from`.
    MulticastForecast(const NetworkOptions& network, FirstHop& first_hop, Node from, const std::vector<Node>& to);

    /// By the plan that ends first. `bytes` are cut into segments, each with a header of `header_bytes`.
    [[nodiscard]] Outcome quickest(std::size_t bytes, std::size_t header_bytes) const;

private:
    struct Stop {
        Node node;
        int hops;
    };
    /// A leg, as far as its timing goes.
    struct Trip {
        Node sender;
        Port port;
        int header_flits;
        std::vector<Stop> stops;
    };
    struct Itinerary {
        Plan plan;
        std::optional<int> piece_flits;
        std::vector<Trip> trips;
    };

    [[nodiscard]] Trip trip_of(const Leg& leg, FirstHop& first_hop) const;
    [[nodiscard]] Outcome play(const Itinerary& itinerary, std::size_t bytes, std::size_t header_bytes) const;

    const NetworkOptions& network_;
    Node from_;
    std::vector<Itinerary> itineraries_;
};

}  // namespace ouro::mpi
