#include "statistics/batch_means.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace ouro {

void BatchMeans::merge(const BatchMeans& other) {
    for (std::size_t batch = 0; batch < batches; ++batch) {
        counts_[batch] += other.counts_[batch];
        sums_[batch] += other.sums_[batch];
    }
}

std::optional<double> BatchMeans::margin() const {
    constexpr double student_t = 2.262;  // At 97.5 %, with 9 degrees of freedom.
    static_assert(batches == 10);
    if (std::ranges::count(counts_, 0.0) > std::ssize(counts_) / 2) return std::nullopt;
    const double count = std::accumulate(counts_.begin(), counts_.end(), 0.0);
    const double mean = std::accumulate(sums_.begin(), sums_.end(), 0.0) / count;
    double squares = 0;
    for (std::size_t batch = 0; batch < batches; ++batch) {
        const double excess = sums_[batch] - mean * counts_[batch];
        squares += excess * excess;
    }
    return student_t * std::sqrt(squares * batches / (batches - 1)) / count;
}

}  // namespace ouro
