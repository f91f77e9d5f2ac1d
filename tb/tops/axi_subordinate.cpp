#include "tops/axi_subordinate.hpp"

#include <bit>

namespace ouro::tb {

AxiSubordinate::AxiSubordinate(Rig& rig, int node, AxiBoard& board)
    : rig_(rig),
      node_(node),
      is_lite_(rig.parameter("LiteSubordinates", node) != 0),
      board_(board),
      aw_(rig, node, "m_axi_aw", {"addr", "len", "size", "burst", "cache", "prot", "id"}),
      w_(rig, node, "m_axi_w", {"data", "strb", "last"}),
      ar_(rig, node, "m_axi_ar", {"addr", "len", "size", "burst", "cache", "prot", "id"}),
      b_(rig, node, "m_axi_b", {"resp", "id"}),
      r_(rig, node, "m_axi_r", {"data", "resp", "last", "id"}) {}

void AxiSubordinate::pause_at_random() {
    for (ChannelEnd* end : std::initializer_list<ChannelEnd*>{&aw_, &w_, &ar_, &b_, &r_})
        end->pace = Pace::random(rig_, 40);
    failing_percent_ = rig_.chance(50) ? 0 : 10;
    address_waits_for_data_ = rig_.chance(30);
    data_waits_for_address_ = rig_.chance(30);
}

Burst AxiSubordinate::checked_burst(const Transfer& address) const {
    const auto number = [&](int signal) { return static_cast<int>(address[signal].to_ulong()); };
    const Burst burst{
        address[0].to_ulong(), number(1) + 1, number(2), static_cast<BurstKind>(number(3)), number(4), number(5)};
    const bool may_wrap =
        std::has_single_bit<unsigned>(burst.beats) && burst.beats > 1 && burst.address % (1U << burst.size) == 0;
    require(burst.kind == incrementing_burst ||
                (burst.beats <= 16 && (burst.kind == fixed_burst || (burst.kind == wrapping_burst && may_wrap))),
            "node {} got an illegal burst at {:#x}", node_, burst.address);
    require(burst.address_of(burst.beats - 1) / page_bytes == burst.address / page_bytes,
            "node {} got a burst across 4 KiB at {:#x}", node_, burst.address);
    require(address[6].none(), "node {} got an ID that is not 0", node_);
    require(!is_lite_ || burst.beats == 1, "node {} speaks AXI4-Lite, but got a burst", node_);
    return burst;
}

void AxiSubordinate::read(const Burst& burst) {
    for (int beat = 0; beat < burst.beats; ++beat) {
        const DataBeat given{rig_.random_bits(r_.width(0)), 0, random_response()};
        board_.claim(node_, false, burst, beat).transaction->data.push_back(given);
        unsent_r_.push_back(transfer(given.data, given.response, !is_lite_ && beat + 1 == burst.beats, 0));
    }
}

void AxiSubordinate::write(const Burst& burst) {
    const int response = random_response();
    std::vector<AxiBoard::DueBeat>& answered = answered_.emplace_back();
    for (int beat = 0; beat < burst.beats; ++beat) {
        const AxiBoard::DueBeat& due = answered.emplace_back(board_.claim(node_, true, burst, beat));
        const DataBeat& sent = due.transaction->data[due.beat];
        require(write_beats_.front() == transfer(sent.data, sent.strobes, beat + 1 == burst.beats),
                "node {} got wrong data, strobes or wlast at {:#x}", node_, due.address);
        write_beats_.pop_front();
        due.transaction->response = std::max(due.transaction->response, response);
    }
    unsent_b_.push_back(transfer(response, 0));
}

void AxiSubordinate::sample() {
    if (const auto address = ar_.sample()) read(checked_burst(*address));
    if (const auto address = aw_.sample()) write_bursts_.push_back(checked_burst(*address));
    if (const auto beat = w_.sample()) write_beats_.push_back(*beat);
    for (; !write_bursts_.empty() && std::ssize(write_beats_) >= write_bursts_.front().beats;
         write_bursts_.pop_front()) {
        write(write_bursts_.front());
    }
    r_.sample();
    if (b_.sample()) {
        for (const AxiBoard::DueBeat& due : answered_.front()) --due.transaction->unanswered_beats;
        answered_.pop_front();
    }
}

void AxiSubordinate::drive() {
    if (is_answering) {
        std::ranges::move(std::exchange(unsent_b_, {}), std::back_inserter(b_.queue));
        std::ranges::move(std::exchange(unsent_r_, {}), std::back_inserter(r_.queue));
    }
    aw_.drive(!address_waits_for_data_ || w_.is_valid() || !write_beats_.empty());
    w_.drive(!data_waits_for_address_ || !write_bursts_.empty());
    ar_.drive();
    b_.drive();
    r_.drive();
}

}  // namespace ouro::tb
