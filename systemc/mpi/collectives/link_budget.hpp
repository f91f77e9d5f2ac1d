#pragma once

#include <map>
#include <vector>

#include "fabric/first_hop.hpp"
#include "nic/network_options.hpp"

namespace ouro::mpi {

/// The plan that collectives multicast by: four worms are quickest, unless they must leave one after the other.
Plan plan_for(PortModel port_model);

/// A rough guess at when messages arrive, from the length of their routes and the flits booked on each link before.
/// It only ranks algorithms; none of its figures is reported.
class LinkBudget {
public:
    explicit LinkBudget(const NetworkOptions& network);

    void clear();
    /// The cycles that a packet without payload takes on idle links.
    [[nodiscard]] double signal(Node from, Node to) const;
    /// Books a message that starts at `cycle`, and returns its arrival.
    double unicast(double cycle, Node from, Node to, std::size_t bytes);
    /// The same, with the arrivals by node. `to` is always the same for one `from`, and does not hold it.
    std::vector<double> multicast(double cycle, Node from, const std::vector<Node>& to, std::size_t bytes);

private:
    struct Stop {
        Node node;
        int hops;
    };

    /// When `flits` that come at `cycle` have waited for those before them.
    double book(Node node, int link, double cycle, double flits);
    const std::vector<std::vector<Stop>>& worms(Node from, const std::vector<Node>& to);

    const NetworkOptions& network_;
    FirstHop first_hop_;
    std::vector<double> free_at_;
    std::map<Node, std::vector<std::vector<Stop>>> worms_;
};

}  // namespace ouro::mpi
