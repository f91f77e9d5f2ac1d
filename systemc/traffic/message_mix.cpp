#include "traffic/message_mix.hpp"

#include <algorithm>
#include <cmath>

namespace ouro {
namespace {

/// The mean of `value(flits, copies)` over all messages, taking each multicast for one of the mean size.
template <typename Value>
double mean_over(const MessageMix& mix, const Value& value) {
    const double copies = (mix.fewest_destinations + mix.most_destinations) / 2.0;
    double mean = 0;
    for (const auto [flits, share] : mix.lengths) {
        mean += share *
                std::lerp(value(flits, 1), value(mix.multicast_flits.value_or(flits), copies), mix.multicast_fraction);
    }
    return mean;
}

int draw_flits(const std::vector<MessageMix::Length>& lengths, Random& random) {
    if (lengths.size() == 1) return lengths.front().flits;
    double left = random.fraction();
    for (const auto [flits, share] : lengths) {
        left -= share;
        if (left < 0) return flits;
    }
    return lengths.back().flits;
}

}  // namespace

MessageShape MessageMix::draw(Random& random) const {
    if (multicast_fraction == 0 || !random.chance(multicast_fraction)) return {draw_flits(lengths, random), 0};
    const int more = most_destinations - fewest_destinations;
    return {multicast_flits ? *multicast_flits : draw_flits(lengths, random),
            fewest_destinations + (more == 0 ? 0 : random.below(more + 1))};
}

int MessageMix::longest() const {
    return std::max(std::ranges::max(lengths, {}, &Length::flits).flits, multicast_flits.value_or(0));
}

double MessageMix::mean_flits() const {
    return mean_over(*this, [](double flits, double /*copies*/) { return flits; });
}

double MessageMix::mean_copies() const {
    return mean_over(*this, [](double /*flits*/, double copies) { return copies; });
}

double MessageMix::unevenness() const {
    const double mean = mean_over(*this, [](double flits, double copies) { return flits * copies; });
    return mean_over(*this, [](double flits, double copies) { return flits * copies * flits * copies; }) / mean / mean;
}

}  // namespace ouro
