#include <algorithm>

#include "traffic/demand.hpp"

namespace ouro {
namespace {

class FlowDemand : public Demand {
public:
    FlowDemand(const Torus& torus, std::span<const Flow> flows) : shares_(torus.node_count()) {
        for (const auto& flow : flows) {
            if (flow.rate > 0)
                shares_[number(flow.source)].push_back({total(flow.source) + flow.rate, flow.destination});
        }
    }

    [[nodiscard]] double load(Node source) const override { return std::min(total(source), 1.0); }

    Node destination(Node source, Random& random) const override {
        const auto& shares = shares_[number(source)];
        return std::ranges::lower_bound(shares, random.fraction() * total(source), {}, &Share::up_to)->destination;
    }

private:
    struct Share {
        double up_to;  ///< The rates of the source's flows, up to and including this one.
        Node destination;
    };

    [[nodiscard]] double total(Node source) const {
        const auto& shares = shares_[number(source)];
        return shares.empty() ? 0 : shares.back().up_to;
    }

    std::vector<std::vector<Share>> shares_;
};

}  // namespace

std::unique_ptr<Demand> flow_demand(const Torus& torus, std::span<const Flow> flows) {
    return std::make_unique<FlowDemand>(torus, flows);
}

}  // namespace ouro
