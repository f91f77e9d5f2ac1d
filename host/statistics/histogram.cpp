#include "statistics/histogram.hpp"

namespace ouro {

void Histogram::merge(const Histogram& other) {
    bins_.resize(std::max(bins_.size(), other.bins_.size()));
    for (std::size_t bin = 0; bin < other.bins_.size(); ++bin) bins_[bin] += other.bins_[bin];
    count_ += other.count_;
    sum_ += other.sum_;
    max_ = std::max(max_, other.max_);
}

std::uint64_t Histogram::percentile(int percent) const {
    const std::uint64_t rank = (count_ * percent + 99) / 100;
    std::size_t bin = 0;
    for (auto seen = bins_.front(); seen < rank;) seen += bins_[++bin];
    return std::min(greatest_in(bin), max_);
}

Bars Histogram::bars() const {
    constexpr std::uint64_t most_bars = 64;
    if (count_ == 0) return {};
    Bars bars{std::bit_ceil(max_ / most_bars + 1)};
    bars.counts.resize(max_ / bars.width + 1);
    for (std::size_t bin = 0; bin < bins_.size(); ++bin) bars.counts[greatest_in(bin) / bars.width] += bins_[bin];
    return bars;
}

std::uint64_t Histogram::greatest_in(std::size_t bin) {
    const std::size_t dropped_bits = std::max<std::size_t>(bin >> octave_bits, 1) - 1;
    return ((bin - (dropped_bits << octave_bits) + 1) << dropped_bits) - 1;
}

}  // namespace ouro
