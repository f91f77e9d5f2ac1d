#include "mpi/collectives/link_budget.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "fabric/layout.hpp"
#include "mpi/runtime/packet.hpp"
#include "topology/worm_path.hpp"

namespace ouro::mpi {
namespace {

constexpr double cycles_per_hop = layout::hop_cycles;
constexpr double cycles_in_nics = 2;
// With one port, a node's way in and its way out are links too.
constexpr int way_out = max_ports;
constexpr int way_in = max_ports + 1;
constexpr int links_per_node = max_ports + 2;

double flits_of(std::size_t bytes, int header_flits) {
    const std::size_t packets = std::max<std::size_t>(1, (bytes + segment_bytes - 1) / segment_bytes);
    const auto bits = static_cast<double>(8 * (bytes + packets * sizeof(PacketHeader)));
    return std::ceil(bits / flit_bits()) + static_cast<double>(packets * header_flits);
}

}  // namespace

Plan plan_for(PortModel port_model) {
    return port_model == PortModel::all ? Plan::balanced : Plan::fixed;
}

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
    return from == to ? 0 : network_.torus.distance(from, to) * cycles_per_hop + flits_of(0, 1) + cycles_in_nics;
}

double LinkBudget::unicast(double cycle, Node from, Node to, std::size_t bytes) {
    if (from == to) return cycle;
    const double flits = flits_of(bytes, 1);
    double head = book(from, way_out, cycle, flits);
    Way way{};
    for (Node node = from; node != to; cycle += cycles_per_hop) {
        way = node == from ? first_hop_(from, to) : first_hop_.onward(node, way, to);
        head = std::max(head, book(node, number(way.port), cycle, flits)) + cycles_per_hop;
        node = network_.torus.neighbour(node, way.port);
    }
    return std::max(head, book(to, way_in, cycle, flits)) + flits + cycles_in_nics;
}

std::vector<double> LinkBudget::multicast(double cycle, Node from, const std::vector<Node>& to, std::size_t bytes) {
    std::vector<double> arrivals(network_.torus.node_count(), cycle);
    for (const auto& worm : worms(from, to)) {
        constexpr int labels_per_routing_flit = layout::routing_mask.width();
        const double flits = flits_of(bytes, 2 + worm.back().hops / labels_per_routing_flit);
        const double start = book(from, way_out, cycle, flits);
        for (const Stop& stop : worm)
            arrivals[number(stop.node)] = start + stop.hops * cycles_per_hop + flits + cycles_in_nics;
    }
    return arrivals;
}

const std::vector<std::vector<LinkBudget::Stop>>& LinkBudget::worms(Node from, const std::vector<Node>& to) {
    const auto [entry, is_new] = worms_.try_emplace(from);
    if (!is_new || to.empty()) return entry->second;
    for (const Worm& worm : plan_multicast(network_.torus, plan_for(network_.port_model), from, to).worms) {
        auto& stops = entry->second.emplace_back();
        int hops = 0;
        for (const Node node : worm_path(network_.torus, from, worm)) {
            ++hops;
            if (stops.size() < worm.destinations.size() && node == worm.destinations[stops.size()])
                stops.push_back({node, hops});
        }
    }
    return entry->second;
}

}  // namespace ouro::mpi
