#include "statistics/message_statistics.hpp"

namespace ouro {

void KindStatistics::add(Cycle arrived, const MessageRecord& message) {
    latency.add(arrived - message.created);
    add_journey(arrived, message);
}

void KindStatistics::add_journey(Cycle arrived, const MessageRecord& message) {
    network_latency.add(arrived - message.injected);
    hops += message.hops;
}

void KindStatistics::merge(const KindStatistics& other) {
    latency.merge(other.latency);
    network_latency.merge(other.network_latency);
    hops += other.hops;
}

void MessageStatistics::merge(const MessageStatistics& other) {
    unicast.merge(other.unicast);
    multicast.merge(other.multicast);
}

KindStatistics MessageStatistics::all() const {
    auto both = unicast;
    both.merge(multicast);
    return both;
}

}  // namespace ouro
