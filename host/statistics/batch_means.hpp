#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "support/cycle.hpp"

namespace ouro {

/// The latencies of the messages created in one stretch of time.
struct Batch {
    double count = 0;
    double sum = 0;
};

/// Latencies by the cycle of their message's creation, in bounded memory.
class Timeline {
public:
    void add(Cycle created, Cycle latency);
    /// Cuts the cycles from `from` up to `to` into so many nearly equal parts.
    [[nodiscard]] std::vector<Batch> batches(Cycle from, Cycle to, std::size_t count) const;

private:
    std::vector<Batch> bins_;
    int width_bits_ = 0;
};

struct MeanEstimate {
    double count = 0;
    double mean = 0;
    double margin = 0;          ///< Half the width of the 95 % interval.
    bool is_supported = false;  ///< The batches are as that interval assumes: nearly independent, and nearly normal.
};

inline constexpr std::size_t short_batches = 200;

/// After Law and Carson. Messages close in time have like latencies, so the interval comes from the scatter of long
/// batches. Whether those are long enough shows in the correlation of the `short_batches` that they are made of.
///
/// A run stops when its interval is narrow, and a stretch that has missed the rare long queues has both a narrow
/// interval and a low mean. So the interval is the widest of three ways to cut the batches, and grows with their skew.
MeanEstimate estimate_mean(std::span<const Batch> batches);

/// White's MSER: how many of the batches to drop, at most half, so that the mean of the rest has the least standard
/// error. A network starts empty, so only a start that is quicker than the rest counts as a transient.
std::size_t transient_batches(std::span<const Batch> batches);

/// The mean of independent values, at least two, and its interval by Student's t.
MeanEstimate estimate_from_replicas(std::span<const double> values);

}  // namespace ouro
