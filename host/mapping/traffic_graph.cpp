#include "mapping/traffic_graph.hpp"

#include <algorithm>
#include <functional>
#include <utility>

namespace ouro::mapping {

TrafficGraph::TrafficGraph(int ranks, std::vector<Exchange> exchanges) : partners_(ranks) {
    const auto ends = [](const Exchange& exchange) { return std::pair(exchange.source, exchange.destination); };
    for (Exchange& exchange : exchanges) {
        if (exchange.source > exchange.destination) std::swap(exchange.source, exchange.destination);
    }
    std::ranges::sort(exchanges, {}, ends);
    for (const Exchange& exchange : exchanges) {
        if (exchange.source == exchange.destination || exchange.bytes == 0) continue;
        if (!pairs_.empty() && ends(pairs_.back()) == ends(exchange)) {
            pairs_.back().bytes += exchange.bytes;
        } else {
            pairs_.push_back(exchange);
        }
    }
    for (const Exchange& pair : pairs_) {
        partners_[pair.source].push_back({pair.destination, pair.bytes});
        partners_[pair.destination].push_back({pair.source, pair.bytes});
    }
    std::ranges::stable_sort(pairs_, std::greater(), &Exchange::bytes);
}

std::int64_t TrafficGraph::total_bytes() const {
    std::int64_t total = 0;
    for (const Exchange& pair : pairs_) total += pair.bytes;
    return total;
}

TrafficGraph TrafficGraph::heaviest(std::size_t count) const {
    const auto kept = std::span(pairs_).first(std::min(count, pairs_.size()));
    return {ranks(), {kept.begin(), kept.end()}};
}

}  // namespace ouro::mapping
