#include "statistics/message_statistics.hpp"

#include <utility>

namespace ouro {

void KindStatistics::merge(const KindStatistics& other) {
    latency.merge(other.latency);
    network_latency.merge(other.network_latency);
    latency_batches.merge(other.latency_batches);
    hops += other.hops;
}

void MessageStatistics::message_finished(Cycle cycle, const MessageRecord& message) {
    if (cycle < from_ || message.created >= to_) return;
    auto& kind = (message.created < from_ ? backlog_ : measured_)[message.destinations.size() > 1 ? 1 : 0];
    kind.latency.add(cycle - message.created);
    kind.network_latency.add(cycle - message.injected);
    kind.hops += message.hops;
    if (message.created < from_) return;
    kind.latency_batches.add((message.created - from_) * BatchMeans::batches / (to_ - from_), cycle - message.created);
}

void MessageStatistics::include_backlog() {
    for (std::size_t kind = 0; kind < measured_.size(); ++kind) {
        measured_[kind].merge(std::exchange(backlog_[kind], {}));
        // A latency that keeps growing has no mean to be confident of.
        measured_[kind].latency_batches = {};
    }
}

KindStatistics MessageStatistics::all() const {
    auto both = unicast();
    both.merge(multicast());
    return both;
}

}  // namespace ouro
