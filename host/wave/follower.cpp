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

Follower::Follower(TorusNetwork& network, std::uint64_t name, FlitMarks* marks, std::function<void()> progressed)
    : torus_(network.torus()),
      name_(name),
      marks_(marks),
      progressed_(std::move(progressed)),
      uses_(channel_count(torus_)) {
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
    if (tracked.name == name_ && marks_ != nullptr) mark(tracked, flit);
    if (flit.head && flit.onward) uses_[channel_index(*flit.onward)] = {tracked.packet, tracked.name, tracked.source};
}

void Follower::mark(const TrackedPacket& tracked, const FrontFlit& flit) {
    if (flit.onward) marks_->mark(flit.node, flit.onward->port, FlitMarks::Side::link, flit.head, flit.tail);
    if (!flit.delivered || !flit.arrived) return;
    const bool is_first = !std::exchange(visits_.at({tracked.packet, flit.arrived}).has_reached_tap, true);
    marks_->mark(flit.node, opposite(flit.arrived->port), FlitMarks::Side::tap, is_first, flit.tail);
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
    if (visits_.try_emplace({tracked.packet, flit.onward}, Visit{here.journey, here.packet, hops.size()}).second) {
        hops.push_back({.node = torus_.neighbour(flit.node, flit.onward->port), .arrived = flit.onward});
    }
}

void Follower::packet_stalled(Cycle cycle, const TrackedPacket& tracked, const FrontFlit& flit, Stall reason) {
    if (tracked.name != name_) return;
    HopWait wait{.reason = reason, .first = as_shown(cycle)};
    if (flit.onward && reason == Stall::channel_held) {
        const ChannelUse& use = uses_[channel_index(*flit.onward)];
        if (use.name != name_) wait.rival = {use.source, use.name, use.packet};
    }
    add_wait(hop_of(tracked, flit), wait);
}

Hop& Follower::hop_of(const TrackedPacket& tracked, const FrontFlit& flit) {
    Visit& visit = visits_.at({tracked.packet, flit.arrived});
    Hop& hop = journeys_[visit.journey].packets[visit.packet].hops[visit.hop];
    if (flit.onward) hop.onward = flit.onward;
    hop.delivered = hop.delivered || flit.delivered;
    return hop;
}

}  // namespace ouro
