#include "model/ring_rates.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "fabric/first_hop.hpp"
#include "traffic/pattern.hpp"

namespace ouro {
namespace {

/// By node, the chance that it sends to node 0. A torus looks the same from every node, and in both directions.
std::vector<double> chances_of(const ModelOptions& options) {
    const auto [near, far] = split_by_distance(options.torus, options.local_radius, options.local_fraction);
    std::vector<double> chances(options.torus.node_count());
    for (const Node node : near) chances[number(node)] = options.local_fraction / static_cast<double>(near.size());
    for (const Node node : far) chances[number(node)] = (1 - options.local_fraction) / static_cast<double>(far.size());
    return chances;
}

/// What all of an axis's rings carry to one destination is what one of them carries to all that share its coordinate.
/// So a destination for each coordinate is enough, which takes nodes * sides steps and not nodes * nodes.
class RouteCounter {
public:
    explicit RouteCounter(const ModelOptions& options)
        : torus_(options.torus),
          rtl_(torus_, {.vcs = options.vcs, .routing = options.routing}),
          chances_(chances_of(options)),
          farthest_first_(torus_.nodes()),
          arriving_(torus_.node_count()) {
        std::ranges::stable_sort(farthest_first_, std::greater(),
                                 [&](Node node) { return torus_.distance(node, Node{}); });
    }

    std::vector<RingLink> count() {
        for (axis_ = 0; axis_ < torus_.dimensions(); ++axis_) {
            first_link_ = static_cast<int>(links_.size());
            add_ring(static_cast<Port>(2 * axis_));
            add_ring(static_cast<Port>(2 * axis_ + 1));
            // The diagonal takes in both orders of the axes alike.
            for (int at = 0; at < side(); ++at) send_to(torus_.node_at({at, at, at}));
        }
        return std::move(links_);
    }

private:
    [[nodiscard]] int side() const { return torus_.side(axis_); }
    [[nodiscard]] bool is_on_axis(Port port) const { return number(port) / 2 == axis_; }
    RingLink& leaving(Node node, Port port) {
        const int at = torus_.coordinates(node)[axis_];
        return links_[first_link_ + (number(port) % 2 == 0 ? side() - 1 - at : side() + at)];
    }

    void add_ring(Port port) {
        const int first = static_cast<int>(links_.size());
        for (int link = 0; link < side(); ++link) {
            links_.push_back({port, first + (link + side() - 1) % side(), 1.0 / side()});
        }
    }

    /// Routes are shortest, so all that passes a node comes from those farther out.
    void send_to(Node destination) {
        for (const Node offset : farthest_first_) {
            const Node node = shifted(torus_, destination, torus_.coordinates(offset));
            if (node != destination) inject(node, destination, chances_[number(offset)]);
            for (int port = 0; port < torus_.ports(); ++port) {
                for (int vc_class = 0; vc_class < class_count; ++vc_class) {
                    const double rate = std::exchange(arriving_[number(node)][port][vc_class], 0);
                    if (rate > 0)
                        pass(node, {static_cast<Port>(port), static_cast<VcClass>(vc_class)}, destination, rate);
                }
            }
        }
    }

    void inject(Node source, Node destination, double rate) {
        const Way way = rtl_(source, destination);
        if (is_on_axis(way.port)) leaving(source, way.port).injected[number(way.vc_class)] += rate;
        leave(source, way, rate);
    }

    void pass(Node node, Way came, Node destination, double rate) {
        RingLink* const last =
            is_on_axis(came.port) ? &leaving(torus_.neighbour(node, opposite(came.port)), came.port) : nullptr;
        if (node == destination) {
            if (last != nullptr) last->delivered[number(came.vc_class)] += rate;
            return;
        }
        const Way way = rtl_.onward(node, came, destination);
        if (last != nullptr) last->onward[number(came.vc_class)][number(way.port)][number(way.vc_class)] += rate;
        if (is_on_axis(way.port)) leaving(node, way.port).came[number(came.port)][number(way.vc_class)] += rate;
        leave(node, way, rate);
    }

    void leave(Node node, Way way, double rate) {
        if (is_on_axis(way.port)) leaving(node, way.port).rate[number(way.vc_class)] += rate;
        arriving_[number(torus_.neighbour(node, way.port))][number(way.port)][number(way.vc_class)] += rate;
    }

    const Torus& torus_;
    FirstHop rtl_;
    std::vector<double> chances_;
    std::vector<Node> farthest_first_;  ///< From node 0.
    std::vector<ByWay> arriving_;       ///< By node, on the way to one destination.
    std::vector<RingLink> links_;
    int axis_ = 0;  ///< Whose rings are being counted.
    int first_link_ = 0;
};

}  // namespace

std::vector<RingLink> ring_rates(const ModelOptions& options) {
    return RouteCounter(options).count();
}

}  // namespace ouro
