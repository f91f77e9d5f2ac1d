#include "model/locality_model.hpp"

#include <algorithm>
#include <utility>

#include "model/queues.hpp"

namespace ouro {

LocalityModel::LocalityModel(ModelOptions options) : options_(std::move(options)), links_(ring_rates(options_)) {
    for (const RingLink& link : links_) mean_hops_ += link.per_node * sum(link.rate);
    saturation_load_ = find_saturation();
}

double LocalityModel::channel_load() const {
    double most = 0;
    for (const RingLink& link : links_) most = std::max(most, sum(link.rate));
    return most;
}

double LocalityModel::zero_load_latency() const {
    return lone_latency(options_, mean_hops_);
}

std::optional<double> LocalityModel::latency(double load) const {
    if (load > saturation_load_) return std::nullopt;
    return zero_load_latency() + mean_delay(options_, links_, load);
}

double LocalityModel::find_saturation() const {
    constexpr int halvings = 24;
    const auto bears = [&](double load) {
        return mean_delay(options_, links_, load) <= (saturation_factor - 1) * zero_load_latency();
    };
    if (bears(1)) return 1;
    double below = 0;
    double above = 1;
    for (int halving = 0; halving < halvings; ++halving) {
        const double middle = (below + above) / 2;
        (bears(middle) ? below : above) = middle;
    }
    return below;
}

}  // namespace ouro
