#include "recording/causality.hpp"

#include <utility>

namespace ouro {

Causality::Row Causality::add_row(MessageIndex row, const MessageRecord& message) {
    const auto found = transfers_.find(message.name);
    if (found == transfers_.end()) return {{message.created}};
    Transfer& transfer = found->second;
    const auto arrival = transfer.arrivals.find(message.source);
    if (message.source != placement_.nodes[transfer.sender]) {
        // The answer to an offer, once that has met its receive.
        Moment answered = transfer.posted.value_or(Moment{});
        if (arrival != transfer.arrivals.end()) answered.wait_for(arrival->second);
        transfer.rows.clear();
        return {answered.causes};
    }

    Row result{transfer.started.causes};
    if (!transfer.rows.empty()) {
        // A long message keeps two segments in the NIC.
        result.causes = transfer.handed_over->causes;
        if (transfer.rows.size() >= 2) result.after = transfer.rows.end()[-2];
    } else if (arrival != transfer.arrivals.end()) {
        result.causes = arrival->second.causes;
    } else if (RankClock& clock = clocks_[transfer.sender];
               transfer.started.cycle == message.created && clock.now().cycle == message.created) {
        clock.hand_over(row);
    }
    transfer.rows.push_back(row);
    transfer.handed_over = Moment::of(Wait::Until::sent, row, message.created);
    return result;
}

void Causality::row_arrived(MessageIndex row, Cycle cycle, const MessageRecord& message, Node destination) {
    const auto found = transfers_.find(message.name);
    if (found != transfers_.end()) found->second.arrivals[destination] = Moment::of(Wait::Until::received, row, cycle);
}

void Causality::run_started(const mpi::MpiOptions& options, const std::shared_ptr<const mpi::Symbols>& /*symbols*/) {
    placement_ = options.placement;
    overhead_ = options.overhead;
    clocks_.resize(placement_.ranks());
}

void Causality::call_entered(const mpi::CallRecord& call) {
    clocks_[call.rank].reach(call.entered);
}

void Causality::call_left(Cycle cycle, const mpi::CallRecord& call) {
    clocks_[call.rank].reach(cycle);
}

void Causality::message_sent(Cycle cycle, const mpi::MpiMessage& message) {
    Transfer& transfer = transfers_[message.id];
    const bool is_another_copy = std::exchange(transfer.users, transfer.users + 2) > 0;
    if (is_another_copy) return;
    RankClock& clock = clocks_[message.source];
    // A rank pays for what it receives before it acts on it, so a send that came sooner than that rests on no step.
    if (message.in_collective && cycle >= clock.now().cycle + 2 * overhead_of(message.source)) clock.need_steps();
    clock.reach(cycle);
    transfer.sender = message.source;
    transfer.started = clock.now();
}

void Causality::receive_posted(Cycle /*cycle*/, const mpi::CallRecord& call, std::uint64_t id, bool /*in_collective*/) {
    posted_[id] = clocks_[call.rank].now();
}

void Causality::message_matched(Cycle /*cycle*/, const mpi::MpiMessage& message) {
    if (auto posted = posted_.extract(message.receive_id)) transfers_[message.id].posted = std::move(posted.mapped());
}

void Causality::message_found(Cycle /*cycle*/, const mpi::MpiMessage& message) {
    clocks_[message.destination].need({arrival_of(message), 0});
}

void Causality::send_completed(Cycle /*cycle*/, const mpi::CallRecord& /*call*/, const mpi::MpiMessage& message) {
    clocks_[message.source].need(end_send(message));
}

void Causality::receive_completed(Cycle /*cycle*/, const mpi::CallRecord& /*call*/, const mpi::MpiMessage& message) {
    clocks_[message.destination].need(end_receive(message));
}

void Causality::send_ended(Cycle /*cycle*/, const mpi::MpiMessage& message) {
    if (message.in_collective) clocks_[message.source].note_step(end_send(message));
}

void Causality::receive_ended(Cycle /*cycle*/, const mpi::MpiMessage& message) {
    if (message.in_collective) clocks_[message.destination].note_step(end_receive(message));
}

void Causality::collective_completed(Cycle /*cycle*/, const mpi::CallRecord& call,
                                     const mpi::CollectiveRecord& /*record*/) {
    clocks_[call.rank].need_steps();
}

Cycle Causality::overhead_of(int rank) const {
    return static_cast<Cycle>(overhead_ / placement_.speed(rank));
}

/// Within a node a message needs no network.
Moment Causality::arrival_of(const mpi::MpiMessage& message) {
    const Transfer& transfer = transfers_[message.id];
    const auto arrival = transfer.arrivals.find(placement_.nodes[message.destination]);
    return arrival != transfer.arrivals.end() ? arrival->second : transfer.started;
}

RankClock::Need Causality::end_send(const mpi::MpiMessage& message) {
    const Transfer& transfer = transfers_[message.id];
    RankClock::Need need{};
    if (message.released > transfer.started.cycle) {
        need.ready = transfer.handed_over.value_or(transfer.posted.value_or(Moment{}));
    }
    release(message.id);
    return need;
}

RankClock::Need Causality::end_receive(const mpi::MpiMessage& message) {
    RankClock::Need need{arrival_of(message), overhead_of(message.destination)};
    release(message.id);
    return need;
}

void Causality::release(std::uint64_t id) {
    if (--transfers_[id].users <= 0) transfers_.erase(id);
}

}  // namespace ouro
