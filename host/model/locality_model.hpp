#pragma once

#include <optional>

#include "model/model_options.hpp"
#include "model/ring_rates.hpp"

namespace ouro {

/// Latency and saturation from queueing theory; docs/model.md has the equations. Loads are flits per node per cycle.
class LocalityModel {
public:
    /// Throws BadInput if the traffic does not fit the torus.
    explicit LocalityModel(ModelOptions options);

    [[nodiscard]] double mean_hops() const { return mean_hops_; }
    /// Flits on the busiest link for each flit that a node sends.
    [[nodiscard]] double channel_load() const;
    [[nodiscard]] double zero_load_latency() const;
    /// 1 if no load that a node can offer saturates the network.
    [[nodiscard]] double saturation_load() const { return saturation_load_; }
    /// The mean, in cycles; none past saturation.
    [[nodiscard]] std::optional<double> latency(double load) const;

private:
    [[nodiscard]] double find_saturation() const;

    ModelOptions options_;
    std::vector<RingLink> links_;
    double mean_hops_ = 0;
    double saturation_load_ = 0;
};

}  // namespace ouro
