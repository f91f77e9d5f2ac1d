#include "traffic/synthetic_traffic.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "traffic/arrivals.hpp"
#include "traffic/traffic_core.hpp"

namespace ouro {
namespace {

/// Relays queue at other nodes, where the source's NIC cannot push back, so the source must limit itself.
int most_unfinished_multicasts(int destinations) {
    constexpr int most_copies = 256;
    return std::max(4, most_copies / destinations);
}

Arrivals arrivals_at(Node node, const SyntheticOptions& options, std::uint64_t seed) {
    return {options.demand->load(node), options.packet_flits, options.burst, Random(seed, 2 * number(node))};
}

}  // namespace

bool is_created_by(Cycle cycle, std::uint64_t name, const Torus& torus, const SyntheticOptions& options,
                   std::uint64_t seed) {
    const std::uint64_t place = name / torus.node_count();
    Arrivals arrivals = arrivals_at(static_cast<Node>(name % torus.node_count()), options, seed);
    while (place <= cycle && arrivals.count() < place && arrivals.next() <= cycle) arrivals.advance();
    return arrivals.count() == place && arrivals.next() <= cycle;
}

class SyntheticTraffic::Core final : public TrafficCore {
public:
    Core(const sc_core::sc_module_name& name, SyntheticTraffic& traffic, Node node, std::uint64_t seed)
        : TrafficCore(name, traffic.network_, traffic.waker_, node),
          traffic_(traffic),
          node_count_(traffic.network_.torus().node_count()),
          arrivals_(arrivals_at(node, traffic.options_, seed)),
          random_(seed, 2 * number(node) + 1),
          multicasts_allowed_(most_unfinished_multicasts(traffic.options_.destinations)) {}

    [[nodiscard]] SourceCounts counts(Cycle now) const {
        auto ahead = arrivals_;
        while (ahead.next() <= now) ahead.advance();
        return {ahead.count(), finished_};
    }

    void finished(Cycle cycle, const MessageRecord& message) {
        ++finished_;
        if (message.destinations.size() > 1 && multicasts_allowed_++ == 0 && !traffic_.stopped_) wake_at(cycle);
    }

private:
    [[nodiscard]] Cycle next_due() const override {
        return traffic_.stopped_ || multicasts_allowed_ == 0 ? Waker::never : arrivals_.next();
    }

    void send_next(Nic& nic) override {
        const auto& options = traffic_.options_;
        Node destination{};
        std::span<const Node> destinations(&destination, 1);
        if (options.multicast_fraction > 0 && random_.chance(options.multicast_fraction)) {
            choose_other_nodes(node_count_, node(), options.destinations, random_, traffic_.destinations_);
            destinations = traffic_.destinations_;
            if (destinations.size() > 1) --multicasts_allowed_;
        } else {
            destination = options.demand->destination(node(), random_);
        }
        const std::uint64_t message = arrivals_.count() * node_count_ + number(node());
        nic.send({.destinations = destinations,
                  .bytes = traffic_.payloads_.of(message, traffic_.bytes_),
                  .created = arrivals_.next(),
                  .name = message});
        arrivals_.advance();
    }

    SyntheticTraffic& traffic_;
    int node_count_;
    Arrivals arrivals_;
    Random random_;
    int multicasts_allowed_;
    std::uint64_t finished_ = 0;
};

SyntheticTraffic::SyntheticTraffic(const sc_core::sc_module_name& name, TorusNetwork& network, SyntheticOptions options,
                                   std::uint64_t seed)
    : sc_module(name),
      network_(network),
      options_(std::move(options)),
      bytes_(bytes_in(options_.packet_flits)),
      payloads_(bytes_, seed) {
    for (const Node node : network.torus().nodes()) {
        cores_.push_back(std::make_unique<Core>(("core_" + std::to_string(number(node))).c_str(), *this, node, seed));
    }
    network.observe(*this);
}

SyntheticTraffic::~SyntheticTraffic() = default;

Census SyntheticTraffic::census() const {
    Census by_node;
    by_node.reserve(cores_.size());
    for (const auto& core : cores_) by_node.push_back(core->counts(network_.now()));
    return by_node;
}

void SyntheticTraffic::stop() {
    stopped_ = true;
    waker_.forget_requests();
}

void SyntheticTraffic::message_finished(Cycle cycle, const MessageRecord& message) {
    cores_[number(message.source)]->finished(cycle, message);
}

}  // namespace ouro
