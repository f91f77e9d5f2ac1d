#include "mpi/collectives/link_budget.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace ouro::mpi {
namespace {

// With one port, a node's way in and its way out are links too.
constexpr int way_out = max_ports;
constexpr int way_in = max_ports + 1;
constexpr int links_per_node = max_ports + 2;

double flits_of(std::size_t bytes, std::size_t header_bytes) {
    const std::size_t packets = std::max<std::size_t>(1, (bytes + segment_bytes - 1) / segment_bytes);
    const auto bits = static_cast<double>(8 * (bytes + packets * header_bytes));
    return std::ceil(bits / flit_bits()) + static_cast<double>(packets);
}

}  // namespace

LinkBudget::LinkBudget(const NetworkOptions& network) : network_(network), first_hop_(network.torus, network.fabric) {}

void LinkBudget::clear() {
    free_at_.assign(static_cast<std::size_t>(network_.torus.node_count()) * links_per_node, 0);
}

double LinkBudget::book(Node node, int link, double cycle, double flits) {
    if (link >= way_out && network_.port_model == PortModel::all) return cycle;
    double& free_at = free_at_[number(node) * links_per_node + link];
    return std::exchange(free_at, std::max(free_at, cycle) + flits) > cycle ? free_at - flits : cycle;
}

double LinkBudget::signal(Node from, Node to) const {
    return from == to ? 0
                      : network_.torus.distance(from, to) * network_.fabric.cycles_per_hop() +
                            flits_of(0, sizeof(PacketHeader)) + cycles_in_nics;
}

double LinkBudget::unicast(double cycle, Node from, Node to, std::size_t bytes, std::size_t header_bytes) {
    if (from == to) return cycle;
    const double flits = flits_of(bytes, header_bytes);
    double head = book(from, way_out, cycle, flits);
    const double cycles_per_hop = network_.fabric.cycles_per_hop();
    Way way{};
    for (Node node = from; node != to; cycle += cycles_per_hop) {
        way = node == from ? first_hop_(from, to) : first_hop_.onward(node, way, to);
        head = std::max(head, book(node, number(way.port), cycle, flits)) + cycles_per_hop;
        node = network_.torus.neighbour(node, way.port);
    }
    return std::max(head, book(to, way_in, cycle, flits)) + flits + cycles_in_nics;
}

std::vector<double> LinkBudget::multicast(double cycle, Node from, const std::vector<Node>& to, std::size_t bytes,
                                          std::size_t header_bytes) {
    const MulticastForecast::Outcome& outcome = forecast(from, to, bytes, header_bytes);
    const double start = book(from, way_out, cycle, outcome.sending);
    std::vector<double> arrivals = outcome.arrivals;
    for (double& arrival : arrivals) arrival += start;
    return arrivals;
}

const MulticastForecast::Outcome& LinkBudget::forecast(Node from, const std::vector<Node>& to, std::size_t bytes,
                                                       std::size_t header_bytes) {
    // Each takes memory for every node, by every plan.
    constexpr std::size_t most_nodes_kept = 1 << 17;
    if (outcomes_ * network_.torus.node_count() > most_nodes_kept) {
        forecasts_.clear();
        outcomes_ = 0;
    }
    auto found = forecasts_.find({from, to});
    if (found == forecasts_.end())
        found = forecasts_.emplace(std::pair(from, to), Forecasts{{network_, first_hop_, from, to}}).first;
    const auto [outcome, is_new] = found->second.by_size.try_emplace({bytes, header_bytes});
    if (is_new) {
        outcome->second = found->second.plans.quickest(bytes, header_bytes);
        ++outcomes_;
    }
    return outcome->second;
}

}  // namespace ouro::mpi
