#include "diagnosis/contention.hpp"

#include <algorithm>
#include <utility>

#include "diagnosis/moment.hpp"

namespace ouro::diagnosis {
namespace {

/// A stall is still felt one router back for so long.
constexpr Cycle jam_memory = 4;

}  // namespace

Contention::Contention(Torus torus)
    : torus_(std::move(torus)),
      links_(link_count(torus_)),
      jams_(channel_count(torus_)),
      sending_leads_(torus_.node_count()) {}

Contention::Transit* Contention::find_transit(std::uint64_t name) {
    const auto found = transits_.find(name);
    return found == transits_.end() ? nullptr : &found->second;
}

double Contention::sending_lead(Node node) const {
    // A NIC frees a buffer as it hands over the tail, before any probe has shown that move.
    double lead = sending_leads_[number(node)];
    for (int port = 0; port < torus_.ports(); ++port) {
        if (const auto packet = links_[link_index(node, static_cast<Port>(port))].injecting) {
            lead = std::max(lead, journeys_[*packet - first_journey_].lead());
        }
    }
    return lead;
}

void Contention::packet_injected(Cycle /*cycle*/, const MessageRecord& message, const PacketRecord& packet) {
    queues_.inject(packet.first_hop, &message);
    journeys_.push_back({});
}

void Contention::acknowledgement_injected(Cycle /*cycle*/, ouro::Link first_hop) {
    queues_.inject(first_hop, nullptr);
    journeys_.push_back({.has_begun = true});  // No rank waits for it, so it has no lead and passes none on.
}

Contention::Journey& Contention::journey_of(Cycle cycle, const TrackedPacket& tracked, const ProbedFlit& flit) {
    Journey& journey = journeys_[tracked.packet - first_journey_];
    if (!journey.has_begun) [[unlikely]] {
        journey.has_begun = true;
        Link& link = links_[link_index(flit.onward())];
        link.injecting = tracked.packet;
        journey.first_lead = first_lead(cycle, tracked.name, link);
    }
    return journey;
}

/// A packet that has queued at its source shares the fate of the one before it.
[[gnu::noinline]] double Contention::first_lead(Cycle cycle, std::uint64_t name, const Link& link) {
    const Transit* transit = find_transit(name);
    if (transit == nullptr) return 0;
    const double idle = cycles_between(link.injector_free, cycle);
    const double queued = idle <= 1 ? std::max(0.0, cycles_between(transit->ready, cycle)) : 0;
    return std::min(transit->lead + queued, link.injector_lead + idle);
}

/// Most of what diagnosis costs is spent here. So the flits inside a packet are only counted, and all that happens in
/// every cycle is inlined, which keeps a flit in registers.
[[gnu::flatten]] void Contention::probes_read(const Probes& probes) {
    const Cycle cycle = probes.cycle;
    probes.for_each_flit([&](const ProbedFlit& flit) {
        if (flit.moved()) {
            if (flit.goes_on()) ++links_[link_index(flit.onward())].flits;
            if (flit.is_head() || flit.is_tail()) [[unlikely]] {
                end_moved(cycle, flit);
            }
            return;
        }
        Front& front = fronts_[PacketQueues::index_of(flit)];
        if (front.journey == nullptr || front.route != flit.route()) [[unlikely]] {
            front = look_up(cycle, flit);
        }
        if (front.journey != nullptr) stalled(cycle, front, flit.stall());
    });
}

[[gnu::noinline]] void Contention::end_moved(Cycle cycle, ProbedFlit flit) {
    if (queues_.owner_of(flit) == nullptr) return;
    const TrackedPacket tracked = queues_.move(flit);
    if (flit.is_tail()) {
        fronts_[PacketQueues::index_of(flit)] = {};
        tail_moved(cycle, tracked, flit);
    } else {
        journey_of(cycle, tracked, flit);
    }
}

void Contention::tail_moved(Cycle cycle, const TrackedPacket& tracked, const ProbedFlit& flit) {
    Journey& journey = journey_of(cycle, tracked, flit);
    const Cycle hop = cycle - std::exchange(journey.tail_moved, cycle);
    if (flit.has_arrived()) {
        fastest_hop_ = std::min(fastest_hop_, hop);
        journey.tail_delay += hop - fastest_hop_;
    }
    const double lead = journey.lead();
    if (!flit.has_arrived() && tracked.name != TrackedPacket::no_message) {
        Link& link = links_[link_index(flit.onward())];
        link.injecting.reset();
        link.injector_free = cycle + 1;
        link.injector_lead = sending_leads_[number(flit.node())] = lead;
        if (Transit* transit = find_transit(tracked.name)) {
            transit->ready = cycle + 1;
            transit->lead = lead;
        }
    } else if (Transit* transit = flit.is_delivered() ? find_transit(tracked.name) : nullptr) {
        transit->arrival_lead = lead;
    }
    if (flit.goes_on()) return;
    lost_cycles_ += journey.lost();
    journey.has_ended = true;
    for (; !journeys_.empty() && journeys_.front().has_ended; ++first_journey_) journeys_.pop_front();
}

[[gnu::noinline]] Contention::Front Contention::look_up(Cycle cycle, ProbedFlit flit) {
    const TrackedPacket* owner = queues_.owner_of(flit);
    if (owner == nullptr) return {};
    return {.journey = &journey_of(cycle, *owner, flit),
            .packet = owner->packet,
            .route = flit.route(),
            .link = &links_[link_index(flit.goes_on() ? flit.onward() : flit.arrived())],
            .own_jam = flit.has_arrived() ? &jams_[channel_index(flit.arrived())] : nullptr,
            .jam_ahead = flit.goes_on() ? &jams_[channel_index(flit.onward())] : nullptr};
}

void Contention::stalled(Cycle cycle, const Front& front, Stall reason) {
    Journey& journey = *front.journey;
    Link* link = front.link;
    bool is_by_another = reason != Stall::no_credit;
    const Jam* ahead = front.jam_ahead;
    if ((reason == Stall::no_credit || reason == Stall::channel_held) && ahead != nullptr && ahead->until > cycle) {
        link = ahead->link;
        is_by_another = is_by_another || ahead->packet != front.packet;
    }
    if (front.own_jam != nullptr) {
        *front.own_jam = {cycle + jam_memory, front.packet, link};
    } else {
        ++journey.tail_delay;
    }
    if (!is_by_another || std::exchange(journey.last_held_up, cycle) == cycle) return;
    ++journey.held_up;
    ++link->stall_cycles;
}

void Contention::message_delivered(Cycle cycle, const MessageRecord& message, Node /*destination*/) {
    if (Transit* transit = find_transit(message.name)) transit->arrived = cycle;
}

std::vector<ContendedLink> Contention::worst_links() const {
    constexpr std::size_t most_links = 10;
    std::vector<ContendedLink> worst;
    for (const Node node : torus_.nodes()) {
        for (int side = 0; side < torus_.ports(); ++side) {
            const auto port = static_cast<Port>(side);
            const Link& link = links_[link_index(node, port)];
            if (link.stall_cycles == 0) continue;
            worst.push_back({node, port, torus_.neighbour(node, port), link.flits, link.stall_cycles});
        }
    }
    std::ranges::stable_sort(worst, std::greater(), &ContendedLink::stall_cycles);
    worst.resize(std::min(worst.size(), most_links));
    return worst;
}

}  // namespace ouro::diagnosis
