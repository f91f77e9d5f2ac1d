#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

namespace ouro {

/// Bar i counts the values from i * width up to, but not including, (i + 1) * width.
struct Bars {
    std::uint64_t width = 1;
    std::vector<std::uint64_t> counts;
};

/// Counts whole numbers in bounded memory: exactly below 2,048, and to one part in 1,024 above.
class Histogram {
public:
    void add(std::uint64_t value) {
        const auto bin = bin_of(value);
        if (bin >= bins_.size()) bins_.resize(bin + 1);
        ++bins_[bin];
        ++count_;
        sum_ += static_cast<double>(value);
        max_ = std::max(max_, value);
    }
    void merge(const Histogram& other);

    [[nodiscard]] std::uint64_t count() const { return count_; }
    /// These need at least one value. The mean and the maximum are exact.
    [[nodiscard]] double mean() const { return sum_ / static_cast<double>(count_); }
    [[nodiscard]] std::uint64_t max() const { return max_; }
    /// The least value that `percent` % of all values do not exceed.
    [[nodiscard]] std::uint64_t percentile(int percent) const;
    /// At most 64, each a power of two wide.
    [[nodiscard]] Bars bars() const;

private:
    static constexpr int octave_bits = 10;

    static std::size_t bin_of(std::uint64_t value) {
        const std::size_t dropped_bits = std::bit_width(value >> (octave_bits + 1));
        return (dropped_bits << octave_bits) + (value >> dropped_bits);
    }
    static std::uint64_t greatest_in(std::size_t bin);

    std::vector<std::uint64_t> bins_;
    std::uint64_t count_ = 0;
    double sum_ = 0;
    std::uint64_t max_ = 0;
};

}  // namespace ouro
