#include "statistics/message_statistics.hpp"

#include <utility>

namespace ouro {

void MessageStatistics::message_finished(Cycle cycle, const MessageRecord& message) {
    if (cycle < from_ || message.created >= to_) return;
    auto& kind = (message.created < from_ ? backlog_ : measured_)[message.destinations.size() > 1 ? 1 : 0];
    kind.latency.add(cycle - message.created);
    kind.network_latency.add(cycle - message.injected);
    kind.hops += message.hops;
}

void MessageStatistics::include_backlog() {
    for (std::size_t kind = 0; kind < measured_.size(); ++kind) {
        const auto older = std::exchange(backlog_[kind], {});
        measured_[kind].latency.merge(older.latency);
        measured_[kind].network_latency.merge(older.network_latency);
        measured_[kind].hops += older.hops;
    }
}

}  // namespace ouro
