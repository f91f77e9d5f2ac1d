#include "traffic/closed_loop_core.hpp"

#include <algorithm>
#include <bit>

namespace ouro {
namespace {

/// What a core knows of a message once it has recognized it.
struct LoopTag {
    std::int32_t slot;
    std::int16_t requester;
    std::int16_t is_reply;
};

std::uint64_t loop_tag(int slot, Node requester, bool is_reply) {
    return std::bit_cast<std::uint64_t>(LoopTag{slot, static_cast<std::int16_t>(requester), is_reply});
}

}  // namespace

ClosedLoopCore::ClosedLoopCore(const sc_core::sc_module_name& name, SyntheticTraffic& traffic, Node node)
    : Generator(name, traffic, node),
      loop_(*traffic.options_.closed_loop),
      inbox_("inbox", traffic.network_.nic(node), [this](std::uint64_t tag) { receive(tag); }),
      requests_(loop_.outstanding) {
    for (int slot = 0; slot < loop_.outstanding; ++slot) free_slots_.push_back({0, slot});
}

Created ClosedLoopCore::created() const {
    Created all = sent_;
    for (std::size_t index = 0; index < replies_.size() && replies_[index].created <= now(); ++index) {
        ++all.messages;
        all.flits += loop_.reply_flits;
    }
    Timetable ahead = timetable_;
    for (std::size_t index = 0, paused = paused_; index < free_slots_.size(); ++index, ahead.advance()) {
        const Cycle cycle = std::max(ahead.next().cycle + paused, free_slots_[index].since);
        if (cycle > now()) break;
        paused = cycle - ahead.next().cycle;
        ++all.messages;
        ++all.requests;
        all.flits += ahead.next().shape.flits;
    }
    return all;
}

Cycle ClosedLoopCore::next_request() const {
    return free_slots_.empty() ? never : std::max(timetable_.next().cycle + paused_, free_slots_.front().since);
}

Cycle ClosedLoopCore::next_due() const {
    return traffic_.stopped_ ? never : std::min(next_request(), next_reply());
}

void ClosedLoopCore::send_next(Nic& nic) {
    const Cycle created = next_due();
    if (created == next_reply()) {
        const Reply reply = replies_.front();
        replies_.pop_front();
        const Message message = message_to({&reply.requester, 1}, loop_.reply_flits, created);
        return send(nic, message, loop_tag(reply.slot, reply.requester, true));
    }
    const int slot = free_slots_.front().slot;
    free_slots_.pop_front();
    paused_ = created - timetable_.next().cycle;
    const Message message = next_message(created);
    ++sent_.requests;
    requests_[slot] = {created, message.destinations.size()};
    send(nic, message, loop_tag(slot, node(), false));
}

void ClosedLoopCore::send(Nic& nic, const Message& message, std::uint64_t tag) {
    for (const Node destination : message.destinations) {
        static_cast<ClosedLoopCore&>(*traffic_.cores_[number(destination)]).inbox_.expect(node(), message.bytes, tag);
    }
    nic.send(message);
}

void ClosedLoopCore::receive(std::uint64_t tag) {
    const auto [slot, requester, is_reply] = std::bit_cast<LoopTag>(tag);
    if (is_reply == 0) {
        replies_.push_back({now() + loop_.service_cycles, static_cast<Node>(requester), slot});
    } else if (--requests_[slot].replies_missing == 0) {
        free_slots_.push_back({now(), slot});
        if (traffic_.answered) traffic_.answered(requests_[slot].created, now());
    }
    wake_at(std::max(next_due(), now()));
}

}  // namespace ouro
