#include "fabric/watchdog.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "fabric/network_failure.hpp"
#include "support/text.hpp"

namespace ouro {
namespace {

/// Each channel waits for at most one other, so a walk from it either ends or runs into a ring.
std::vector<Channel> find_ring(std::map<Channel, Channel> waits_for) {
    while (!waits_for.empty()) {
        std::vector<Channel> walk{waits_for.begin()->first};
        while (const auto wait = waits_for.extract(walk.back())) walk.push_back(wait.mapped());
        walk.erase(walk.begin(), std::ranges::find(walk, walk.back()));
        if (walk.size() > 1) return walk;
    }
    return {};
}

std::string what_it_waits_for(const FrontFlit& flit, Stall reason) {
    if (reason == Stall::receiver || !flit.onward) return "its receiver";
    if (reason == Stall::no_credit) return "a credit of channel " + name_of(*flit.onward);
    if (reason == Stall::channel_held) return "another packet to leave channel " + name_of(*flit.onward);
    return "a grant of channel " + name_of(*flit.onward);
}

}  // namespace

void Watchdog::flit_stalled(Cycle /*cycle*/, const FrontFlit& flit, Stall reason) {
    // A flit that lacks no credit is nearer to the cause than those queued behind it.
    if (!some_stall_ || reason != Stall::no_credit) some_stall_ = {flit, reason};
    if (reason == Stall::no_credit && flit.arrived && flit.onward) {
        ++waits_for_credit_.try_emplace(*flit.arrived, Wait{*flit.onward, 0}).first->second.cycles;
    }
}

void Watchdog::judge(Cycle cycle) {
    std::map<Channel, Channel> waits_for;
    for (const auto& [channel, wait] : std::exchange(waits_for_credit_, {})) {
        if (wait.cycles == window) waits_for.emplace(channel, wait.onward);
    }
    const auto stall = std::exchange(some_stall_, std::nullopt);

    if (const auto ring = find_ring(std::move(waits_for)); !ring.empty()) {
        std::vector<std::string> names;
        std::vector<Node> nodes;
        for (const Channel& channel : ring) {
            names.push_back(name_of(channel));
            if (std::ranges::count(nodes, channel.node) == 0) nodes.push_back(channel.node);
        }
        throw NetworkFailure(fmt::format("deadlock at cycle {}: each of these channels waits for the next: {}",
                                         with_commas(last_movement_), fmt::join(names, " -> ")),
                             last_movement_, nodes);
    }
    if (stall && cycle - last_movement_ >= period / 2) {
        const auto& [flit, reason] = *stall;
        throw NetworkFailure(
            fmt::format("no flit has moved since cycle {}: one at node {} waits for {}", with_commas(last_movement_),
                        number(flit.node), what_it_waits_for(flit, reason)),
            last_movement_, {flit.node});
    }
}

}  // namespace ouro
