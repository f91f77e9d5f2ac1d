#include "model/channel_rates.hpp"

#include <array>
#include <cstdint>
#include <stdexcept>

#include "fabric/first_hop.hpp"
#include "traffic/pattern.hpp"

namespace ouro {
namespace {

constexpr int lanes = ChannelRates::lanes;
/// A way out of a router is port * lanes + lane; a way in is the way out of the router before. This one is the NIC.
constexpr int nic = max_ports * lanes;
/// Messages through one router, by way in and way out.
using Turns = std::array<std::array<double, nic + 1>, nic + 1>;

/// A route is a leg along each axis in turn. Walking legs, and not whole routes, takes nodes * sides steps and not
/// nodes * nodes.
class RouteCounter {
public:
    explicit RouteCounter(const Torus& torus)
        : torus_(torus), first_hop_(torus, {.routing = Routing::dimension_order}), turns_(torus.node_count()) {}

    /// `chances` is, by node, the chance that node 0 sends there. A torus looks the same from every node.
    std::vector<Turns> count(const std::vector<double>& chances) {
        const auto corners = corners_of(chances);
        for (const Node node : torus_.nodes()) {
            const auto [ways_in, ways_out] = legs_at(node);
            for (std::size_t in = 0; in < ways_in.size(); ++in) {
                for (std::size_t out = 0; out < ways_out.size(); ++out) {
                    turns_[number(node)][ways_in[in]][ways_out[out]] += corners[in][out];
                }
            }
            go_straight(node, ways_out, corners);
        }
        return std::move(turns_);
    }

private:
    /// By leg and next leg. Legs are numbered by axis and offset; number 0 is the NIC at either end.
    using Corners = std::vector<std::vector<double>>;

    [[nodiscard]] int leg_number(int axis, int offset) const {
        for (int before = 0; before < axis; ++before) offset += torus_.side(before) - 1;
        return offset;
    }
    [[nodiscard]] int leg_count() const { return leg_number(torus_.dimensions(), 1); }

    [[nodiscard]] Corners corners_of(const std::vector<double>& chances) const {
        Corners corners(leg_count(), std::vector<double>(leg_count()));
        for (const Node node : torus_.nodes()) {
            int previous = 0;
            for (int axis = 0; axis < torus_.dimensions(); ++axis) {
                const int offset = torus_.coordinates(node)[axis];
                if (offset == 0) continue;
                corners[previous][leg_number(axis, offset)] += chances[number(node)];
                previous = leg_number(axis, offset);
            }
            corners[previous][0] += chances[number(node)];
        }
        return corners;
    }

    [[nodiscard]] Node along(Node node, int axis, int offset) const {
        auto place = torus_.coordinates(node);
        place[axis] += offset;
        return torus_.node_at(place);
    }

    int way(Node from, Node to) {
        const Way channel = first_hop_(from, to);
        return number(channel.port) * lanes + number(channel.vc_class);
    }

    /// By leg, the way of the one that ends at `node`, and of the one that starts there.
    std::pair<std::vector<int>, std::vector<int>> legs_at(Node node) {
        std::vector<int> ways_in{nic};
        std::vector<int> ways_out{nic};
        for (int axis = 0; axis < torus_.dimensions(); ++axis) {
            for (int offset = 1; offset < torus_.side(axis); ++offset) {
                ways_in.push_back(way(along(node, axis, -offset), node));
                ways_out.push_back(way(node, along(node, axis, offset)));
            }
        }
        return {ways_in, ways_out};
    }

    /// A packet keeps its port and its lane along a ring.
    void go_straight(Node start, const std::vector<int>& ways_out, const Corners& corners) {
        for (int axis = 0; axis < torus_.dimensions(); ++axis) {
            for (int offset = 1; offset < torus_.side(axis); ++offset) {
                const int leg = leg_number(axis, offset);
                double rate = 0;
                for (const double onward : corners[leg]) rate += onward;
                const int out = ways_out[leg];
                const auto port = static_cast<Port>(out / lanes);
                const Node end = along(start, axis, offset);
                for (Node at = torus_.neighbour(start, port); at != end; at = torus_.neighbour(at, port)) {
                    turns_[number(at)][out][out] += rate;
                }
            }
        }
    }

    const Torus& torus_;
    FirstHop first_hop_;
    std::vector<Turns> turns_;
};

std::vector<double> destination_chances(const ModelOptions& options) {
    const auto [near, far] = split_by_distance(options.torus, options.local_radius, options.local_fraction);
    std::vector<double> chances(options.torus.node_count());
    for (const Node node : near) chances[number(node)] = options.local_fraction / static_cast<double>(near.size());
    for (const Node node : far) chances[number(node)] = (1 - options.local_fraction) / static_cast<double>(far.size());
    return chances;
}

double rival_rate(const Turns& turns, int in, int out) {
    double rate = 0;
    for (int other = 0; other <= nic; ++other) {
        if (other / lanes != in / lanes) rate += turns[other][out ^ 1];
    }
    return rate;
}

void put_in_order(ChannelRates& graph) {
    enum class Mark : std::uint8_t { unseen, open, placed };
    std::vector<Mark> marks(graph.channels.size());
    const auto place = [&](const auto& again, int channel) -> void {
        if (channel == ChannelRates::injector || marks[channel] == Mark::placed) return;
        if (marks[channel] == Mark::open) throw std::logic_error("the unicast routes depend on each other in a circle");
        marks[channel] = Mark::open;
        for (const auto& inflow : graph.channels[channel].inflows) again(again, inflow.from);
        marks[channel] = Mark::placed;
        if (graph.channels[channel].rate > 0) graph.order.push_back(channel);
    };
    for (int channel = 0; channel < std::ssize(marks); ++channel) place(place, channel);
}

}  // namespace

ChannelRates channel_rates(const ModelOptions& options) {
    const Torus& torus = options.torus;
    const auto turns = RouteCounter(torus).count(destination_chances(options));
    const int ways = torus.ports() * lanes;
    ChannelRates graph;
    for (const Node node : torus.nodes()) {
        const Turns& here = turns[number(node)];
        for (int out = 0; out < ways; ++out) {
            auto& channel = graph.channels.emplace_back();
            channel.delivered = turns[number(torus.neighbour(node, static_cast<Port>(out / lanes)))][out][nic];
            for (int in = 0; in <= nic; ++in) {
                if (here[in][out] == 0) continue;
                const int from =
                    in == nic ? ChannelRates::injector
                              : number(torus.neighbour(node, opposite(static_cast<Port>(in / lanes)))) * ways + in;
                channel.inflows.push_back({from, here[in][out], rival_rate(here, in, out)});
                channel.rate += here[in][out];
            }
        }
    }
    put_in_order(graph);
    return graph;
}

}  // namespace ouro
