#pragma once

#include <map>
#include <vector>

#include "fabric/first_hop.hpp"
#include "mpi/collectives/multicast_forecast.hpp"
#include "mpi/runtime/packet.hpp"
#include "nic/network_options.hpp"

namespace ouro::mpi {

/// A rough guess at when messages arrive, from the length of their routes and the flits booked on each link before.
/// It only ranks algorithms; none of its figures is reported.
class LinkBudget {
public:
    static constexpr double cycles_in_nics = 2;

    explicit LinkBudget(const NetworkOptions& network);

    [[nodiscard]] const Torus& torus() const { return network_.torus; }
    void clear();
    /// The cycles that a packet without payload takes on idle links.
    [[nodiscard]] double signal(Node from, Node to) const;
    /// Books a message that starts at `cycle`, and returns its arrival. Each of its segments has a header.
    double unicast(double cycle, Node from, Node to, std::size_t bytes,
                   std::size_t header_bytes = sizeof(PacketHeader));
    /// The same by the quickest plan, with the arrivals by node. `to` does not hold `from`.
    std::vector<double> multicast(double cycle, Node from, const std::vector<Node>& to, std::size_t bytes,
                                  std::size_t header_bytes = sizeof(PacketHeader));
    /// It books nothing, and lasts until the next call.
    const MulticastForecast::Outcome& forecast(Node from, const std::vector<Node>& to, std::size_t bytes,
                                               std::size_t header_bytes);

private:
    struct Forecasts {
        MulticastForecast plans;
        std::map<std::pair<std::size_t, std::size_t>, MulticastForecast::Outcome> by_size;
    };

    /// When `flits` that come at `cycle` have waited for those before them.
    double book(Node node, int link, double cycle, double flits);

    const NetworkOptions& network_;
    FirstHop first_hop_;
    std::vector<double> free_at_;
    std::map<std::pair<Node, std::vector<Node>>, Forecasts> forecasts_;
    std::size_t outcomes_ = 0;
};

}  // namespace ouro::mpi
