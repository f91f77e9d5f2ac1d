#include "statistics/batch_means.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace ouro {
namespace {

Batch joined(const Batch& one, const Batch& other) {
    return {one.count + other.count, one.sum + other.sum};
}

Batch total_of(std::span<const Batch> batches) {
    return std::accumulate(batches.begin(), batches.end(), Batch{}, joined);
}

/// How far the sum of each `size` batches lies from what the mean of all would give them.
std::vector<double> residuals(std::span<const Batch> batches, std::size_t size) {
    const Batch all = total_of(batches);
    std::vector<double> excess;
    for (; batches.size() >= size; batches = batches.subspan(size)) {
        const Batch part = total_of(batches.first(size));
        excess.push_back(part.sum - all.sum / all.count * part.count);
    }
    return excess;
}

double sum_of_squares(const std::vector<double>& values) {
    return std::inner_product(values.begin(), values.end(), values.begin(), 0.0);
}

double lag_one_correlation(const std::vector<double>& excess) {
    return std::inner_product(excess.begin() + 1, excess.end(), excess.begin(), 0.0) / sum_of_squares(excess);
}

/// The size of the skewness of their mean.
double lopsidedness(const std::vector<double>& excess) {
    double cubes = 0;
    for (const double value : excess) cubes += value * value * value;
    return std::abs(cubes) / std::pow(sum_of_squares(excess), 1.5);
}

/// At 97.5 %. From 5 degrees on, Fisher's expansion is within 0.2 %.
double student_t(std::size_t degrees) {
    constexpr std::array few{12.706, 4.303, 3.182, 2.776};
    if (degrees <= few.size()) return few[degrees - 1];
    const double inverse = 1 / static_cast<double>(degrees);
    return 1.960 + inverse * (2.372 + inverse * (2.822 + inverse * 2.556));
}

double margin_of(const std::vector<double>& excess, double count) {
    const auto parts = static_cast<double>(excess.size());
    return student_t(excess.size() - 1) * std::sqrt(sum_of_squares(excess) * parts / (parts - 1)) / count;
}

}  // namespace

void Timeline::add(Cycle created, Cycle latency) {
    constexpr std::size_t most_bins = 8192;
    for (; created >> width_bits_ >= most_bins; ++width_bits_) {
        std::vector<Batch> wider((bins_.size() + 1) / 2);
        for (std::size_t bin = 0; bin < bins_.size(); ++bin) wider[bin / 2] = joined(wider[bin / 2], bins_[bin]);
        bins_ = std::move(wider);
    }
    const std::size_t bin = created >> width_bits_;
    if (bin >= bins_.size()) bins_.resize(bin + 1);
    bins_[bin] = joined(bins_[bin], {1, static_cast<double>(latency)});
}

std::vector<Batch> Timeline::batches(Cycle from, Cycle to, std::size_t count) const {
    const Cycle first = from >> width_bits_;
    const Cycle end = ((to - 1) >> width_bits_) + 1;
    std::vector<Batch> parts(count);
    for (Cycle bin = first; bin < std::min<Cycle>(end, bins_.size()); ++bin) {
        Batch& part = parts[(bin - first) * count / (end - first)];
        part = joined(part, bins_[bin]);
    }
    return parts;
}

MeanEstimate estimate_mean(std::span<const Batch> batches) {
    const Batch all = total_of(batches);
    if (all.count == 0) return {};
    const auto excess = residuals(batches, 1);
    if (sum_of_squares(excess) == 0) return {all.count, all.sum / all.count, 0, true};
    // The correlation must also fall as batches grow.
    const bool are_independent = lag_one_correlation(excess) < 0.4 && lag_one_correlation(residuals(batches, 2)) < 0.3;
    // Cochran's rule: the mean of more than 25 times the squared skewness of values is nearly normal.
    const double skewness = lopsidedness(excess);
    const bool is_normal = skewness < 0.2;

    double margin = 0;
    for (const std::size_t long_batches : {10, 20, 40})
        margin = std::max(margin, margin_of(residuals(batches, batches.size() / long_batches), all.count));
    return {all.count, all.sum / all.count, margin * (1 + skewness), are_independent && is_normal};
}

std::size_t transient_batches(std::span<const Batch> batches) {
    const auto squared_error = [](std::span<const Batch> kept) {
        const double count = total_of(kept).count;
        return sum_of_squares(residuals(kept, 1)) / (count * count);
    };
    std::size_t best = 0;
    double least = squared_error(batches);
    for (std::size_t dropped = 1; dropped <= batches.size() / 2; ++dropped) {
        const Batch start = total_of(batches.first(dropped));
        const Batch rest = total_of(batches.subspan(dropped));
        if (start.sum * rest.count >= rest.sum * start.count) continue;
        if (const double error = squared_error(batches.subspan(dropped)); error < least) {
            least = error;
            best = dropped;
        }
    }
    return best;
}

MeanEstimate estimate_from_replicas(std::span<const double> values) {
    std::vector<Batch> batches;
    for (const double value : values) batches.push_back({1, value});
    const Batch all = total_of(batches);
    return {all.count, all.sum / all.count, margin_of(residuals(batches, 1), all.count), true};
}

}  // namespace ouro
