#include "diagnosis/diagnoser.hpp"

#include <algorithm>
#include <utility>

#include "diagnosis/verdict.hpp"
#include "nic/torus_network.hpp"

namespace ouro::diagnosis {
namespace {

bool is_poll(std::string_view call) {
    return call.starts_with("MPI_Test") || call.ends_with("robe") || call == "MPI_Request_get_status" ||
           call == "MPI_Win_test";
}

}  // namespace

Diagnoser::Diagnoser(const Torus& torus, const mpi::Placement& placement)
    : placement_(placement), ranks_(placement.ranks()), contention_(torus) {
    for (int rank = 0; rank < placement.ranks(); ++rank) {
        ranks_[rank].last_call = {rank, "exit"};
        ranks_[rank].shares_core = std::ranges::count(placement.nodes, placement.nodes[rank]) > 1;
    }
}

void Diagnoser::watch(TorusNetwork& network) {
    network.observe(static_cast<NicObserver&>(contention_));
    network.observe(static_cast<FabricObserver&>(contention_));
}

void Diagnoser::run_started(const mpi::MpiOptions& options, const std::shared_ptr<const mpi::Symbols>& symbols) {
    symbols_ = symbols;
    work_of_idle_loop_ =
        static_cast<double>(mpi::blocks_of_idle_loop(options.compute.value())) * options.cycles_per_block;
    profile_ = std::make_unique<Profile>(options, symbols);
}

void Diagnoser::computed(Cycle cycle, int rank, Cycle cycles) {
    RankState& state = ranks_[rank];
    const Cycle since = std::exchange(state.busy_from, cycle);
    const Cycle elapsed = state.shares_core && state.open_calls == 0 ? cycle - since : cycles;
    const double work = static_cast<double>(cycles) * placement_.speed(rank);
    if (state.polled > 0 && work <= work_of_idle_loop_) {
        state.polled += elapsed;
        profile_->discard(rank);
        timeline_.add(rank, Activity::in_call, cycle - cycles, cycle);
        return;
    }
    stop_polling(rank);
    if (!state.pause) {
        profile_->spend(rank, state.last_call.site, static_cast<double>(cycles), static_cast<double>(elapsed),
                        causality_.clock(rank));
    }
    timeline_.add(rank, Activity::computing, cycle - cycles, cycle);
}

void Diagnoser::compute_sampled(int rank, std::span<const mpi::Address> stack, double cycles) {
    if (!ranks_[rank].pause) profile_->sample(rank, stack, cycles);
}

void Diagnoser::phase_changed(Cycle cycle, int rank, bool is_watched) {
    RankState& state = ranks_[rank];
    if (is_watched != state.pause.has_value()) return;
    stop_polling(rank);
    waiting_.watch(rank, is_watched);
    Moment& clock = causality_.clock(rank);
    if (is_watched) {
        if (paused_ranks_-- == ranks_.size()) lost_in_pauses_ += contention_.lost_cycles() - lost_before_pause_;
        state.unwatched += cycle - state.pause->start;
        clock.set_lead(no_contention, state.pause->contention_lead);
        state.pause.reset();
    } else {
        if (++paused_ranks_ == ranks_.size()) lost_before_pause_ = contention_.lost_cycles();
        state.pause = {cycle, clock.lead(no_contention)};
    }
}

void Diagnoser::slept(Cycle cycle, int rank, mpi::Address site, Cycle cycles) {
    RankState& state = ranks_[rank];
    state.busy_from = cycle;
    state.nap = {site, state.nap.cycles + cycles, cycle};
    if (state.polled == 0) stop_polling(rank);
}

void Diagnoser::stop_polling(int rank) {
    ranks_[rank].polled = 0;
    const Nap nap = std::exchange(ranks_[rank].nap, {});
    if (nap.cycles == 0) return;
    if (!ranks_[rank].pause) profile_->sleep(rank, nap.site, static_cast<double>(nap.cycles), causality_.clock(rank));
    timeline_.add(rank, Activity::computing, nap.end - nap.cycles, nap.end);
}

void Diagnoser::call_entered(const mpi::CallRecord& call) {
    RankState& state = ranks_[call.rank];
    if (state.open_calls++ > 0) return;
    if (state.nap.cycles > 0 && is_poll(call.name)) {
        const Nap nap = std::exchange(state.nap, {});
        state.polled += nap.cycles;
        timeline_.add(call.rank, Activity::in_call, nap.end - nap.cycles, nap.end);
    } else if (state.nap.cycles > 0) {
        stop_polling(call.rank);
    }
    state.has_completed = false;
    state.last_call = call;
    if (state.polled == 0) state.first_poll = call;
    Moment& clock = causality_.clock(call.rank);
    clock.cycle = call.entered - state.polled;
    waiting_.begin(state.first_poll, clock);
}

void Diagnoser::call_left(Cycle cycle, const mpi::CallRecord& call) {
    RankState& state = ranks_[call.rank];
    if (--state.open_calls > 0) return;
    state.busy_from = cycle;
    state.polled = !state.has_completed && is_poll(call.name) ? state.polled + cycle - call.entered : 0;
    timeline_.add(call.rank, Activity::in_call, call.entered, cycle);
    waiting_.end(call.rank);
}

void Diagnoser::message_sent(Cycle cycle, const mpi::MpiMessage& message) {
    traffic_.add(message.source, message.destination, message.bytes);
    causality_.sent(cycle, message);
}

void Diagnoser::receive_posted(Cycle cycle, const mpi::CallRecord& call, std::uint64_t receive_id, bool in_collective) {
    if (in_collective) causality_.complete_steps(call.rank);
    // A receive that follows vain polls would have been posted sooner without them.
    causality_.posted(cycle - ranks_[call.rank].polled, call.rank, receive_id);
}

void Diagnoser::message_matched(Cycle cycle, const mpi::MpiMessage& message) {
    causality_.matched(cycle, message);
}

void Diagnoser::message_found(Cycle /*cycle*/, const mpi::MpiMessage& message) {
    ranks_[message.destination].has_completed = true;
    waiting_.needs(message.destination, WaitKind::late_sender, message.send.entered, causality_.find(message));
}

void Diagnoser::send_ended(Cycle cycle, const mpi::MpiMessage& message) {
    causality_.send_ended(cycle, message);
}

void Diagnoser::receive_ended(Cycle cycle, const mpi::MpiMessage& message) {
    causality_.receive_ended(cycle, message);
}

void Diagnoser::transfer_cancelled(Cycle /*cycle*/, int /*rank*/, bool is_send, std::uint64_t id) {
    causality_.cancelled(is_send, id);
}

void Diagnoser::send_completed(Cycle /*cycle*/, const mpi::CallRecord& call, const mpi::MpiMessage& message) {
    ranks_[call.rank].has_completed = true;
    const auto end = causality_.complete(call.rank, true, message.id);
    if (end && message.receive && message.receive->entered <= end->cycle) {
        waiting_.needs(call.rank, WaitKind::late_receiver, message.receive->entered, *end);
    }
}

void Diagnoser::receive_completed(Cycle /*cycle*/, const mpi::CallRecord& call, const mpi::MpiMessage& message) {
    ranks_[call.rank].has_completed = true;
    if (const auto end = causality_.complete(call.rank, false, message.id)) {
        waiting_.needs(call.rank, WaitKind::late_sender, message.send.entered, *end);
    }
}

void Diagnoser::collective_entered(const mpi::CollectiveRecord& collective) {
    waiting_.join(collective, causality_.clock(collective.call.rank));
}

void Diagnoser::collective_completed(Cycle /*cycle*/, const mpi::CallRecord& call,
                                     const mpi::CollectiveRecord& collective) {
    ranks_[call.rank].has_completed = true;
    causality_.complete_steps(call.rank);
    waiting_.leave(collective);
}

void Diagnoser::combiner_joined(Cycle cycle, const mpi::Junction& junction, int rank, std::span<const int> receivers,
                                std::size_t bytes) {
    for (const int receiver : receivers) traffic_.add(rank, receiver, bytes);
    causality_.combiner_joined(cycle, junction, rank);
}

void Diagnoser::one_sided_posted(int source, int destination, std::size_t bytes) {
    traffic_.add(source, destination, bytes);
}

void Diagnoser::lock_acquired(Cycle /*cycle*/, int rank, const mpi::LockRecord& lock) {
    LockState& state = locks_[{lock.window, lock.owner}];
    const Moment& freed = lock.is_exclusive ? state.last_release : state.last_exclusive_release;
    state.is_exclusive = lock.is_exclusive;
    // Had the rank come sooner it might have been first, so only a wait ties it to the holder.
    if (freed.cycle <= causality_.clock(rank).cycle) return;
    waiting_.needs(rank, WaitKind::wait_at_lock, freed.cycle, freed);
    causality_.clock(rank).await(freed);
}

void Diagnoser::lock_released(Cycle cycle, int rank, const mpi::LockRecord& lock) {
    LockState& state = locks_[{lock.window, lock.owner}];
    (state.last_release = causality_.clock(rank)).cycle = cycle;
    if (state.is_exclusive) state.last_exclusive_release = state.last_release;
}

void Diagnoser::rank_ended(Cycle cycle, int rank) {
    stop_polling(rank);
    causality_.clock(rank).cycle = cycle;
    if (cycle < end_) return;
    end_ = cycle;
    last_to_end_ = rank;
}

Diagnosis Diagnoser::conclude() {
    Cycle rank_cycles = 0;
    Cycle watched_cycles = 0;
    for (int rank = 0; rank < placement_.ranks(); ++rank) {
        const bool ends_watched = !ranks_[rank].pause;
        phase_changed(end_, rank, true);
        waiting_.watch(rank, ends_watched);
        rank_cycles += end_ - ranks_[rank].unwatched;
        watched_cycles = std::max(watched_cycles, end_ - ranks_[rank].unwatched);
    }

    const Moment& last = causality_.clock(last_to_end_);
    Moment finish = last;
    for (int rank = 0; rank < placement_.ranks(); ++rank) {
        const Moment& end = causality_.clock(rank);
        finish.await(end);
        waiting_.begin(ranks_[rank].last_call, end);
        waiting_.needs(rank, WaitKind::wait_at_end, last.cycle, last);
        waiting_.end(rank);
        timeline_.add(rank, Activity::in_call, end.cycle, last.cycle);
    }

    // Only watched work has gained a lead, so speed-ups are those of the watched phases.
    finish.cycle = watched_cycles;
    Diagnosis diagnosis{.cycles = watched_cycles,
                        .is_of_phases = watched_cycles < end_,
                        .rank_cycles = rank_cycles,
                        .waits = waiting_.waits(*symbols_),
                        .contention_cycles = contention_.lost_cycles() - lost_in_pauses_,
                        .links = contention_.worst_links()};
    for (const Wait& wait : diagnosis.waits) diagnosis.wait_cycles += wait.cycles;
    find_causes(diagnosis, finish, *profile_, waiting_, placement_);
    return diagnosis;
}

}  // namespace ouro::diagnosis
