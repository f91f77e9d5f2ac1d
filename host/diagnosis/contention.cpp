#include "diagnosis/contention.hpp"

#include <algorithm>
#include <utility>

#include "diagnosis/moment.hpp"

namespace ouro::diagnosis {
namespace {

/// A stall is still felt one router back for so long.
constexpr Cycle jam_memory = 4;

std::size_t link_index(const Channel& channel) {
    return number(channel.node) * max_ports + number(channel.port);
}

std::size_t channel_index(const Channel& channel) {
    return link_index(channel) * vc_count + number(channel.vc);
}

}  // namespace

Contention::Contention(Torus torus)
    : torus_(std::move(torus)),
      links_(torus_.node_count() * max_ports),
      jams_(links_.size() * vc_count),
      sending_leads_(torus_.node_count()) {}

Contention::Transit* Contention::find_transit(std::uint64_t name) {
    const auto found = transits_.find(name);
    return found == transits_.end() ? nullptr : &found->second;
}

void Contention::packet_started(Cycle /*cycle*/, const TrackedPacket& /*tracked*/, const MessageRecord& /*message*/,
                                const PacketRecord& /*packet*/) {
    journeys_.push_back({});
}

Contention::Journey& Contention::journey_of(Cycle cycle, const TrackedPacket& tracked, const FrontFlit& flit) {
    Journey& journey = journeys_[tracked.packet - first_journey_];
    if (std::exchange(journey.has_begun, true)) return journey;
    // A packet that has queued at its source shares the fate of the one before it.
    if (const Transit* transit = find_transit(tracked.name)) {
        const Link& link = links_[link_index(flit.onward.value())];
        const double idle = cycles_between(link.injector_free, cycle);
        const double queued = idle <= 1 ? std::max(0.0, cycles_between(transit->ready, cycle)) : 0;
        journey.first_lead = std::min(transit->lead + queued, link.injector_lead + idle);
    }
    return journey;
}

void Contention::packet_moved(Cycle cycle, const TrackedPacket& tracked, const FrontFlit& flit) {
    if (flit.onward) ++links_[link_index(*flit.onward)].flits;
    if (flit.tail) {
        tail_moved(cycle, tracked, flit);
    } else if (flit.head) {
        journey_of(cycle, tracked, flit);
    }
}

void Contention::tail_moved(Cycle cycle, const TrackedPacket& tracked, const FrontFlit& flit) {
    Journey& journey = journey_of(cycle, tracked, flit);
    const Cycle hop = cycle - std::exchange(journey.tail_moved, cycle);
    if (flit.arrived) {
        fastest_hop_ = std::min(fastest_hop_, hop);
        journey.tail_delay += hop - fastest_hop_;
    }
    const double lead = journey.first_lead + static_cast<double>(journey.lost());
    if (!flit.arrived) {
        Link& link = links_[link_index(flit.onward.value())];
        link.injector_free = cycle + 1;
        link.injector_lead = sending_leads_[number(flit.node)] = lead;
        if (Transit* transit = find_transit(tracked.name)) {
            transit->ready = cycle + 1;
            transit->lead = lead;
        }
    } else if (Transit* transit = flit.delivered ? find_transit(tracked.name) : nullptr) {
        transit->arrival_lead = lead;
    }
    if (flit.onward) return;
    lost_cycles_ += journey.lost();
    journey.has_ended = true;
    for (; !journeys_.empty() && journeys_.front().has_ended; ++first_journey_) journeys_.pop_front();
}

void Contention::packet_stalled(Cycle cycle, const TrackedPacket& tracked, const FrontFlit& flit, Stall reason) {
    Journey& journey = journey_of(cycle, tracked, flit);
    if (!flit.arrived) ++journey.tail_delay;

    std::size_t link = link_index(flit.onward ? *flit.onward : flit.arrived.value());
    bool is_by_another = reason != Stall::no_credit;
    if (flit.onward && (reason == Stall::no_credit || reason == Stall::channel_held)) {
        if (const Jam& ahead = jams_[channel_index(*flit.onward)]; ahead.until > cycle) {
            link = ahead.link;
            is_by_another = is_by_another || ahead.packet != tracked.packet;
        }
    }
    if (flit.arrived) jams_[channel_index(*flit.arrived)] = {cycle + jam_memory, tracked.packet, link};
    if (!is_by_another || std::exchange(journey.last_held_up, cycle) == cycle) return;
    ++journey.held_up;
    ++links_[link].stall_cycles;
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
            const Link& link = links_[link_index({node, port})];
            if (link.stall_cycles == 0) continue;
            worst.push_back({node, port, torus_.neighbour(node, port), link.flits, link.stall_cycles});
        }
    }
    std::ranges::stable_sort(worst, std::greater(), &ContendedLink::stall_cycles);
    worst.resize(std::min(worst.size(), most_links));
    return worst;
}

}  // namespace ouro::diagnosis
