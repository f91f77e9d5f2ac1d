#pragma once

#include <array>
#include <cstdint>
#include <optional>

namespace ouro {

/// A confidence interval from one run. Messages close in time have like latencies, but long stretches of the run are
/// nearly independent, so the scatter of the stretches' means is what counts.
class BatchMeans {
public:
    static constexpr std::size_t batches = 10;

    void add(std::size_t batch, std::uint64_t value) {
        ++counts_[batch];
        sums_[batch] += static_cast<double>(value);
    }
    void merge(const BatchMeans& other);

    /// Half the width of the mean's 95 % interval. None if most batches are empty.
    [[nodiscard]] std::optional<double> margin() const;

private:
    std::array<double, batches> counts_{};
    std::array<double, batches> sums_{};
};

}  // namespace ouro
