#include "traffic/trace.hpp"

#include <algorithm>

namespace ouro {

void Trace::add(const TraceMessage& message) {
    destinations_.insert(destinations_.end(), message.destinations.begin(), message.destinations.end());
    after_.insert(after_.end(), message.after.begin(), message.after.end());
    rows_.push_back({message.cycle, message.bytes, destinations_.size(), after_.size(), message.source, message.plan});
}

TraceMessage Trace::operator[](MessageIndex index) const {
    const Row& row = rows_[index];
    const Row before = index == 0 ? Row{} : rows_[index - 1];
    return {row.cycle,
            row.source,
            std::span(destinations_).first(row.destinations_end).subspan(before.destinations_end),
            row.bytes,
            std::span(after_).first(row.after_end).subspan(before.after_end),
            row.plan};
}

bool Trace::has_multicasts() const {
    for (MessageIndex index = 0; index < size(); ++index) {
        if ((*this)[index].destinations.size() != 1) return true;
    }
    return false;
}

void Trace::forget_plans() {
    for (Row& row : rows_) row.plan.reset();
}

// Depth first, without recursion: a chain may be as long as the trace.
std::vector<MessageIndex> Trace::circular_wait() const {
    std::vector<std::size_t> followed(size());
    std::vector<bool> on_path(size());
    std::vector<MessageIndex> path;
    for (MessageIndex start = 0; start < size(); ++start) {
        for (path.push_back(start); !path.empty();) {
            const MessageIndex message = path.back();
            const auto after = (*this)[message].after;
            on_path[message] = followed[message] < after.size();
            if (!on_path[message]) {
                path.pop_back();
                continue;
            }
            const MessageIndex awaited = after[followed[message]++].message;
            if (on_path[awaited]) return {std::ranges::find(path, awaited), path.end()};
            path.push_back(awaited);
        }
    }
    return {};
}

}  // namespace ouro
