#pragma once

#include <array>
#include <cstdint>

#include "nic/nic_observer.hpp"
#include "statistics/batch_means.hpp"
#include "statistics/histogram.hpp"

namespace ouro {

/// Of the unicasts, or of the multicasts.
struct KindStatistics {
    Histogram latency;          ///< From creation to the last copy's arrival.
    Histogram network_latency;  ///< From the first flit's injection.
    BatchMeans latency_batches;
    std::uint64_t hops = 0;

    void merge(const KindStatistics& other);
    [[nodiscard]] std::uint64_t messages() const { return latency.count(); }
    [[nodiscard]] double mean_hops() const { return static_cast<double>(hops) / static_cast<double>(messages()); }
};

/// Latencies and hops of the messages created from cycle `from` up to, but not including, cycle `to`.
class MessageStatistics : public NicObserver {
public:
    explicit MessageStatistics(Cycle from = 0, Cycle to = last_cycle + 1) : from_(from), to_(to) {}

    void message_finished(Cycle cycle, const MessageRecord& message) override;

    /// Adds the older messages that arrived after `from`. Far past saturation, no others do.
    void include_backlog();

    [[nodiscard]] const KindStatistics& unicast() const { return measured_[0]; }
    [[nodiscard]] const KindStatistics& multicast() const { return measured_[1]; }
    [[nodiscard]] KindStatistics all() const;

private:
    Cycle from_;
    Cycle to_;
    std::array<KindStatistics, 2> measured_;
    std::array<KindStatistics, 2> backlog_;
};

}  // namespace ouro
