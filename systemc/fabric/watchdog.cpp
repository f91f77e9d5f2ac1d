#include "fabric/watchdog.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/text.hpp"

namespace ouro {
namespace {

std::string describe_deadlock(const std::vector<Channel>& ring, Cycle since) {
    std::string text =
        fmt::format("deadlock at cycle {}: each of these channels waits for the next: ", with_commas(since));
    for (const Channel& channel : ring) text += name_of(channel) + " -> ";
    return text + name_of(ring.front());
}

std::vector<Node> nodes_on(const std::vector<Channel>& ring) {
    std::vector<Node> nodes;
    for (const Channel& channel : ring) {
        if (std::ranges::count(nodes, channel.node) == 0) nodes.push_back(channel.node);
    }
    return nodes;
}

std::string what_it_waits_for(const FrontFlit& flit, Stall reason) {
    if (reason == Stall::receiver || !flit.onward) return "its receiver";
    if (reason == Stall::no_credit) return "a credit of channel " + name_of(*flit.onward);
    if (reason == Stall::channel_held) return "another packet to leave channel " + name_of(*flit.onward);
    return "a grant of channel " + name_of(*flit.onward);
}

}  // namespace

Deadlock::Deadlock(std::vector<Channel> ring, Cycle since, Cycle cycle)
    : NetworkFailure(describe_deadlock(ring, since), cycle, nodes_on(ring)), ring_(std::move(ring)) {}

void Watchdog::flit_stalled(Cycle /*cycle*/, const FrontFlit& flit, Stall reason) {
    // A flit that lacks no credit is nearer to the cause than those queued behind it.
    if (!some_stall_ || reason != Stall::no_credit) some_stall_ = {flit, reason};
    if (reason == Stall::no_credit && flit.arrived && flit.onward) {
        lacking_credit_.push_back(*flit.arrived);
        awaited_by(*flit.arrived) = flit.onward;
    }
}

void Watchdog::judge(Cycle cycle) {
    if (rings_.empty()) {
        find_rings();
        looks_ = 0;
    } else {
        std::erase_if(rings_, [&](const Ring& ring) { return !still_waits(ring); });
    }
    for (const Channel& channel : lacking_credit_) awaited_by(channel).reset();
    lacking_credit_.clear();
    const auto stall = std::exchange(some_stall_, std::nullopt);

    // A waveform up to here shows the last movement, and then the waiting.
    const Cycle settled = std::min(cycle, last_movement_ + looks_at_a_ring);
    if (!rings_.empty() && ++looks_ == looks_at_a_ring) {
        throw Deadlock(rings_.front(), std::min(last_movement_, cycle + 1 - looks_at_a_ring), settled);
    }
    if (rings_.empty() && stall && cycle - last_movement_ >= patience) {
        const auto& [flit, reason] = *stall;
        throw NetworkFailure(
            fmt::format("no flit has moved since cycle {}: one at node {} waits for {}", with_commas(last_movement_),
                        number(flit.node), what_it_waits_for(flit, reason)),
            settled, {flit.node});
    }
}

/// Each channel waits for at most one other, so a walk from it either ends or runs into a ring.
void Watchdog::find_rings() {
    Ring walk;
    for (const Channel& start : lacking_credit_) {
        walk.assign(1, start);
        while (const auto next = std::exchange(awaited_by(walk.back()), std::nullopt)) walk.push_back(*next);
        const auto ring_start = std::ranges::find(walk, walk.back());
        if (ring_start == walk.end() - 1) continue;
        Ring& ring = rings_.emplace_back(ring_start, walk.end() - 1);
        std::rotate(ring.begin(), std::min_element(ring.begin(), ring.end()), ring.end());
    }
}

bool Watchdog::still_waits(const Ring& ring) {
    for (std::size_t place = 0; place < ring.size(); ++place) {
        if (awaited_by(ring[place]) != ring[(place + 1) % ring.size()]) return false;
    }
    return true;
}

std::optional<Channel>& Watchdog::awaited_by(const Channel& channel) {
    const std::size_t index = channel_index(channel);
    if (index >= awaited_.size()) awaited_.resize(index + 1);
    return awaited_[index];
}

}  // namespace ouro
