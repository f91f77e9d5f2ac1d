#include "recording/causality.hpp"

#include <utility>

namespace ouro {

Causality::Row Causality::add_row(MessageIndex row, const MessageRecord& message) {
    const auto found = transfers_.find(message.name);
    if (found == transfers_.end()) return {{message.created}};
    Transfer& transfer = found->second;
    if (transfer.junction) {
        // The row stands for all that the combiner has had, unless it has waited for the NIC.
        const auto state = junctions_.find(*transfer.junction);
        if (state != junctions_.end() && transfer.started.cycle == message.created)
            state->second.latest = Moment::of(Wait::Until::sent, row, message.created);
        return {transfer.started.causes};
    }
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
    if (message.in_collective) start_step(cycle, message.source);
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

void Causality::combiner_joined(Cycle cycle, const mpi::Junction& junction, int rank,
                                std::span<const int> /*receivers*/, std::size_t /*bytes*/) {
    start_step(cycle, rank);
    clocks_[rank].reach(cycle);
    JunctionState& state = junctions_[junction];
    state.latest.wait_for(clocks_[rank].now());
    state.joined[rank] = cycle;
}

void Causality::combiner_sent(Cycle cycle, const mpi::Junction& junction, std::uint64_t id, int copies) {
    Moment& latest = junctions_[junction].latest;
    latest.work_until(cycle);
    transfers_[id] = {.started = latest, .users = copies, .junction = junction};
}

void Causality::combiner_heard(const mpi::Junction& junction, std::uint64_t id, bool matters) {
    if (matters) junctions_[junction].latest.wait_for(transfers_[id].arrivals[junction.node]);
    release(id);
}

void Causality::combiner_released(Cycle cycle, const mpi::Junction& junction, int rank, bool gets_result) {
    JunctionState& state = junctions_[junction];
    state.latest.work_until(cycle);
    clocks_[rank].note_step({state.latest, gets_result ? overhead_of(rank) : 0, state.joined[rank]});
}

/// A rank pays for what it receives before it acts on it, so a send that came sooner than that rests on no step.
void Causality::start_step(Cycle cycle, int rank) {
    if (cycle >= clocks_[rank].now().cycle + 2 * overhead_of(rank)) clocks_[rank].need_steps();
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
