#include "nic/axis_nic.hpp"

#include <fmt/format.h>

#include <bit>
#include <stdexcept>

#include "fabric/network_failure.hpp"
#include "nic/axis_limits.hpp"
#include "support/text.hpp"

namespace ouro {

AxisNic::AxisNic(const NicContext& context, NicClock& clock, Node node)
    : context_(context),
      clock_(clock),
      node_(node),
      endpoint_(context.options.torus, node, context.options.fabric.routing) {}

Ticket AxisNic::send(const Message& message) {
    check_sendable(*this, context_.options.torus, message);
    const auto ticket = static_cast<Ticket>(freed_ + unsent_.size());
    try {
        if (message.plan) check_axis_limits({.port_model = PortModel::axis, .plan = *message.plan});
    } catch (const BadInput&) {
        clock_.fail(std::current_exception());
        return ticket;
    }

    Ledger::Entry& entry = context_.ledger.open(clock_.now(), node_, message);
    if (entry.destinations.size() > 1 || message.plan) {
        context_.ledger.set_number(entry, static_cast<MessageNumber>(endpoint_.multicast_number(multicasts_++)));
    }
    unsent_.push_back({&entry, message.bytes});
    stay_awake();
    return ticket;
}

std::optional<Delivery> AxisNic::receive() {
    if (deliveries_.empty()) return std::nullopt;
    std::optional<Delivery> delivery = std::move(deliveries_.front());
    deliveries_.pop_front();
    return delivery;
}

void AxisNic::accept(Cycle /*cycle*/, const TappedFlit& tapped) {
    endpoint_.tap(tapped);
    stay_awake();
}

bool AxisNic::step(Cycle cycle) {
    if (!unsent_.empty()) offer_beat(cycle);
    const std::uint32_t ready = context_.fabric.injection_ready(node_);
    for (unsigned ports = endpoint_.injecting() & ready; ports != 0; ports &= ports - 1) {
        inject(cycle, static_cast<Port>(std::countr_zero(ports)));
    }
    if (const auto beat = endpoint_.received()) take_beat(cycle, *beat);
    context_.fabric.set_tap_ready(node_, endpoint_.tap_ready());

    endpoint_.step(ready);
    is_awake_ = !unsent_.empty() || !endpoint_.idle();
    return is_awake_;
}

void AxisNic::stay_awake() {
    if (!std::exchange(is_awake_, true)) clock_.wake(*this);
}

void AxisNic::offer_beat(Cycle cycle) {
    auto& [entry, bytes, taken] = unsent_.front();
    if (entry->number) {
        endpoint_.address(entry->destinations);
    } else {
        endpoint_.address(entry->destinations.front());
    }
    if (!endpoint_.offer(bytes.subspan(taken))) return;
    taken = std::min(bytes.size(), taken + flit_bytes());
    if (taken == bytes.size() || taken % segment_bytes() == 0) expect_packets(cycle, *entry, taken <= segment_bytes());
    if (taken < bytes.size()) return;

    unsent_.pop_front();
    ++freed_;
    sent_.notify_next_cycle(clock_);
}

void AxisNic::expect_packets(Cycle cycle, Ledger::Entry& entry, bool is_first_segment) {
    if (entry.destinations.size() == 1 && entry.destinations.front() == node_) {
        if (is_first_segment)
            context_.ledger.unicast_started(cycle, entry, entry.number.has_value(), node_, std::nullopt);
    } else if (!entry.number) {
        expected_[number(context_.first_hop(node_, entry.destinations.front()).port)].push_back(
            {&entry, is_first_segment});
    } else {
        std::vector<Node> others = entry.destinations;
        std::erase(others, node_);
        Phase phase = plan_multicast(context_.options.torus, Plan::multipath, node_, others);
        for (Worm& worm : phase.worms) {
            const Port port = worm.first_hop;
            expected_[number(port)].push_back({&entry, is_first_segment, std::move(worm)});
        }
    }
}

void AxisNic::inject(Cycle cycle, Port port) {
    const Flit flit = endpoint_.injected(port);
    context_.fabric.inject(node_, port, flit);
    if (std::exchange(is_in_packet_[number(port)], !flit.tail)) return;

    Fifo<ExpectedPacket>& expected = expected_[number(port)];
    if (expected.empty()) {
        throw NetworkFailure(fmt::format("at cycle {} node {} sent a packet through {} that its plan does not have",
                                         with_commas(cycle), number(node_), name_of(port)),
                             cycle, {node_});
    }
    const auto& [entry, is_first_segment, worm] = expected.front();
    if (worm) {
        context_.ledger.worm_started(cycle, *entry, *worm, {node_, port});
    } else {
        // The ledger expects one delivery, for the first.
        context_.ledger.unicast_started(cycle, *entry, !is_first_segment, entry->destinations.front(), {{node_, port}});
    }
    expected.pop_front();
}

void AxisNic::take_beat(Cycle cycle, const Endpoint::ReceivedBeat& beat) {
    const auto bytes = std::as_bytes(std::span(beat.data)).first(beat.bytes);
    const auto stream = arriving_.try_emplace({beat.source, beat.multicast_number}).first;
    stream->second.insert(stream->second.end(), bytes.begin(), bytes.end());
    if (!beat.last) return;

    std::optional<Packet> packet{{{.source = beat.source}, std::move(arriving_.extract(stream).mapped())}};
    if (beat.multicast_number) packet->envelope.number = static_cast<MessageNumber>(*beat.multicast_number);
    context_.ledger.delivered(cycle + 1, node_, packet);
    deliveries_.push_back({beat.source, std::move(packet->payload)});
    received_.notify_next_cycle(clock_);
}

}  // namespace ouro
