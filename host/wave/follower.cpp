#include "wave/follower.hpp"

#include <algorithm>
#include <utility>

#include "nic/torus_network.hpp"

namespace ouro {
namespace {

/// Observers hear of a cycle's moves at its end. The link, the tap and the probe show them in the next.
constexpr Cycle as_shown(Cycle cycle) {
    return cycle + 1;
}

}  // namespace

Follower::Follower(TorusNetwork& network, std::uint64_t name, std::function<void()> progressed)
    : torus_(network.torus()), name_(name), progressed_(std::move(progressed)), uses_(channel_count(torus_)) {
    watch(network);
}

void Follower::message_created(const MessageRecord& message) {
    if (message.name != name_) return;
    under_way_[message.id] = journeys_.size();
    journeys_.push_back({.message = name_,
                         .source = message.source,
                         .destinations = {message.destinations.begin(), message.destinations.end()},
                         .bytes = message.bytes,
                         .created = message.created});
    progressed_();
}

void Follower::message_delivered(Cycle cycle, const MessageRecord& message, Node destination) {
    if (message.name == name_) journeys_[under_way_.at(message.id)].arrivals[destination] = cycle;
}

void Follower::message_finished(Cycle cycle, const MessageRecord& message) {
    if (message.name != name_) return;
    journeys_[under_way_.extract(message.id).mapped()].finished = cycle;
    progressed_();
}

void Follower::packet_started(Cycle cycle, const TrackedPacket& tracked, const MessageRecord& message,
                              const PacketRecord& packet) {
    if (message.name != name_) return;
    const std::size_t journey = under_way_.at(message.id);
    std::vector<PacketJourney>& packets = journeys_[journey].packets;
    visits_[{tracked.packet, std::nullopt}] = {journey, packets.size(), 0};
    packets.push_back(
        {.network = packet.network,
         .destinations = {packet.destinations.begin(), packet.destinations.end()},
         .injected = cycle,
         .hops = {{.node = packet.first_hop.node, .onward = Channel{packet.first_hop.node, packet.first_hop.port}}}});
}

void Follower::packet_moved(Cycle cycle, const TrackedPacket& tracked, const FrontFlit& flit) {
    if (tracked.name == name_) record_move(as_shown(cycle), tracked, flit);
    if (flit.head && flit.onward) use_of(*flit.onward).entered_by = tracked.name;
    if (flit.tail && flit.arrived) {
        use_of(*flit.arrived).left_by = tracked.name;
        use_of(*flit.arrived).left = as_shown(cycle);
    }
}

void Follower::record_move(Cycle cycle, const TrackedPacket& tracked, const FrontFlit& flit) {
    Hop& hop = hop_of(tracked, flit);
    // A routing flit that has served its last destination is dropped, and passes nothing.
    if (!hop.head_passed && (flit.onward || flit.delivered)) hop.head_passed = cycle;
    if (flit.tail) hop.tail_passed = cycle;
    if (!flit.head || !flit.onward) return;

    const Visit& here = visits_.at({tracked.packet, flit.arrived});
    std::vector<Hop>& hops = journeys_[here.journey].packets[here.packet].hops;
    // Only broken RTL sends a packet round in circles, which must not grow the journey for ever.
    if (visits_.try_emplace({tracked.packet, flit.onward}, Visit{here.journey, here.packet, hops.size(), cycle})
            .second) {
        hops.push_back({.node = torus_.neighbour(flit.node, flit.onward->port), .arrived = flit.onward});
    }
}

void Follower::packet_stalled(Cycle cycle, const TrackedPacket& tracked, const FrontFlit& flit, Stall reason) {
    if (tracked.name != name_) return;
    std::optional<std::uint64_t> other;
    if (flit.onward && (reason == Stall::channel_held || reason == Stall::no_credit)) {
        other = unless_followed(use_of(*flit.onward).entered_by);
    }
    std::vector<HopWait>& waits = hop_of(tracked, flit).waits;
    const auto same = std::ranges::find_if(
        waits, [&](const HopWait& wait) { return wait.reason == reason && wait.message == other; });
    if (same == waits.end()) {
        waits.push_back({reason, other, as_shown(cycle), 1});
    } else {
        ++same->cycles;
    }
}

Hop& Follower::hop_of(const TrackedPacket& tracked, const FrontFlit& flit) {
    Visit& visit = visits_.at({tracked.packet, flit.arrived});
    Hop& hop = journeys_[visit.journey].packets[visit.packet].hops[visit.hop];
    if (flit.onward) hop.onward = flit.onward;
    hop.delivered = hop.delivered || flit.delivered;
    if (const auto arrival = std::exchange(visit.arrival, std::nullopt)) {
        const Cycle buffered = *arrival + 1;
        if (const ChannelUse& use = use_of(*flit.arrived); use.left > buffered) {
            hop.waits.push_back({std::nullopt, unless_followed(use.left_by), as_shown(buffered), use.left - buffered});
        }
    }
    return hop;
}

Follower::ChannelUse& Follower::use_of(const Channel& channel) {
    return uses_[channel_index(channel)];
}

std::optional<std::uint64_t> Follower::unless_followed(std::uint64_t name) const {
    return name == name_ ? std::nullopt : std::optional(name);
}

}  // namespace ouro
