#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>
#include <vector>

#include "topology/torus.hpp"

namespace ouro::mapping {

/// The cycles for which each link is busy, and with one port a node, each node's way in and out.
class LinkLoads {
public:
    LinkLoads(const Torus& torus, bool has_one_port)
        : torus_(torus), has_one_port_(has_one_port), loads_(torus.nodes().size() * links_per_node) {}

    void add(Node from, Node to, double flits) {
        for_each_link(from, to, [&](int link, double share) { loads_[link] += share * flits; });
    }

    [[nodiscard]] double busiest_between(Node from, Node to) const {
        double most = 0;
        for_each_link(from, to, [&](int link, double /*share*/) { most = std::max(most, loads_[link]); });
        return most;
    }

private:
    static constexpr int way_in = max_ports;
    static constexpr int way_out = max_ports + 1;
    static constexpr int links_per_node = max_ports + 2;

    /// Routes are minimal, but their order of the axes is the RTL's to choose: half of the flits take each.
    template <typename Visit>
    void for_each_link(Node from, Node to, const Visit& visit) const {
        for (const auto axes : {std::array{0, 1, 2}, std::array{2, 1, 0}}) {
            Node here = from;
            for (const int axis : axes) {
                const int start = torus_.coordinates(here)[axis];
                const int steps = torus_.steps(axis, start, torus_.coordinates(to)[axis]);
                const bool is_halfway = !torus_.is_mesh() && 2 * steps == torus_.side(axis);
                const bool goes_up = is_halfway ? start % 2 == 0 : steps > 0;
                const int port = 2 * axis + (goes_up ? 0 : 1);
                for (int hops = std::abs(steps); hops > 0; --hops) {
                    visit(number(here) * links_per_node + port, 0.5);
                    here = torus_.neighbour(here, static_cast<Port>(port));
                }
            }
        }
        if (!has_one_port_) return;
        visit(number(from) * links_per_node + way_in, 1);
        visit(number(to) * links_per_node + way_out, 1);
    }

    const Torus& torus_;
    bool has_one_port_;
    std::vector<double> loads_;
};

}  // namespace ouro::mapping
