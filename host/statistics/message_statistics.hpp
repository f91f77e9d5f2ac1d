#pragma once

#include <cstdint>

#include "nic/nic_observer.hpp"
#include "statistics/histogram.hpp"

namespace ouro {

/// Of some messages that have arrived.
struct KindStatistics {
    Histogram latency;          ///< From creation to the last copy's arrival.
    Histogram network_latency;  ///< From the first flit's injection.
    std::uint64_t hops = 0;

    void add(Cycle arrived, const MessageRecord& message);
    /// Leaves `latency` as it is.
    void add_journey(Cycle arrived, const MessageRecord& message);
    void merge(const KindStatistics& other);
};

/// Latencies and hops of every message that it is shown, by kind.
class MessageStatistics : public NicObserver {
public:
    void message_finished(Cycle cycle, const MessageRecord& message) override { kind_of(message).add(cycle, message); }

    KindStatistics& kind_of(const MessageRecord& message) {
        return message.destinations.size() > 1 ? multicast : unicast;
    }
    void merge(const MessageStatistics& other);
    [[nodiscard]] KindStatistics all() const;

    KindStatistics unicast;
    KindStatistics multicast;
};

}  // namespace ouro
