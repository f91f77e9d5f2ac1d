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
    const bool is_for_a_channel = reason == Stall::no_credit || reason == Stall::channel_held;
    // A flit that waits for no channel is nearer to the cause than those queued behind it.
    if (!some_stall_ || !is_for_a_channel || some_stall_->second == Stall::no_credit) some_stall_ = {flit, reason};
    if (!is_for_a_channel || !flit.arrived || !flit.onward) return;
    const unsigned vcs = reason == Stall::no_credit ? 1U << number(flit.onward->vc) : vcs_of(flit.vc_class, vcs_);
    waits_.push_back({*flit.arrived, *flit.onward, vcs});
}

void Watchdog::judge(Cycle cycle) {
    if (knot_.empty()) {
        looks_ = 0;
    } else {
        std::erase_if(waits_, [&](const Wait& wait) {
            const auto before = std::ranges::lower_bound(knot_, wait.channel, {}, &Wait::channel);
            return before == knot_.end() || *before != wait;
        });
    }
    keep_only_knots(waits_);
    std::ranges::sort(waits_, {}, &Wait::channel);
    std::swap(knot_, waits_);
    waits_.clear();
    const auto stall = std::exchange(some_stall_, std::nullopt);

    // A waveform up to here shows the last movement, and then the waiting.
    const Cycle settled = std::min(cycle, last_movement_ + looks_at_a_knot_);
    if (!knot_.empty() && ++looks_ == looks_at_a_knot_) {
        throw Deadlock(ring_in_knot(), std::min(last_movement_, cycle + 1 - looks_at_a_knot_), settled);
    }
    if (knot_.empty() && stall && cycle - last_movement_ >= patience) {
        const auto& [flit, reason] = *stall;
        throw NetworkFailure(
            fmt::format("no flit has moved since cycle {}: one at node {} waits for {}", with_commas(last_movement_),
                        number(flit.node), what_it_waits_for(flit, reason)),
            settled, {flit.node});
    }
}

/// Strikes out each wait that a channel outside the list could end, until none is left to strike.
void Watchdog::keep_only_knots(std::vector<Wait>& waits) {
    for (const Wait& wait : waits) {
        const std::size_t links = std::max(link_index(wait.channel), link_index(wait.onward)) + 1;
        if (links > waiting_vcs_.size()) waiting_vcs_.resize(links);
        waiting_vcs_[link_index(wait.channel)] |= static_cast<std::uint8_t>(1U << number(wait.channel.vc));
    }
    const auto strike = [&](const Wait& wait) {
        if ((wait.vcs & ~waiting_vcs_[link_index(wait.onward)]) == 0) return false;
        waiting_vcs_[link_index(wait.channel)] &= static_cast<std::uint8_t>(~(1U << number(wait.channel.vc)));
        return true;
    };
    while (std::erase_if(waits, strike) > 0) {
    }
    for (const Wait& wait : waits) waiting_vcs_[link_index(wait.channel)] = 0;
}

/// Every onward channel of a knot is in it, so a walk runs into a ring.
std::vector<Channel> Watchdog::ring_in_knot() const {
    std::vector<Channel> walk;
    Channel next = knot_.front().channel;
    while (std::ranges::count(walk, next) == 0) {
        walk.push_back(next);
        next = std::ranges::lower_bound(knot_, next, {}, &Wait::channel)->onward;
    }
    walk.erase(walk.begin(), std::ranges::find(walk, next));
    std::rotate(walk.begin(), std::ranges::min_element(walk), walk.end());
    return walk;
}

}  // namespace ouro
