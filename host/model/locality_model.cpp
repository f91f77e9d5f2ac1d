#include "model/locality_model.hpp"

#include <algorithm>
#include <utility>

#include "model/queues.hpp"

namespace ouro {

LocalityModel::LocalityModel(ModelOptions options) : options_(std::move(options)), graph_(channel_rates(options_)) {
    for (const auto& channel : graph_.channels) mean_hops_ += channel.rate;
    mean_hops_ /= options_.torus.node_count();
    saturation_load_ = find_saturation();
}

double LocalityModel::channel_load() const {
    double most = 0;
    for (std::size_t first = 0; first < graph_.channels.size(); first += ChannelRates::lanes) {
        most = std::max(most, graph_.channels[first].rate + graph_.channels[first + 1].rate);
    }
    return most;
}

double LocalityModel::zero_load_latency() const {
    return lone_latency(options_, mean_hops_);
}

std::optional<double> LocalityModel::latency(double load) const {
    if (load > saturation_load_) return std::nullopt;
    return zero_load_latency() + mean_delay(options_, graph_, load);
}

double LocalityModel::find_saturation() const {
    constexpr int halvings = 24;
    const auto bears = [&](double load) {
        return mean_delay(options_, graph_, load) <= (saturation_factor - 1) * zero_load_latency();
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
