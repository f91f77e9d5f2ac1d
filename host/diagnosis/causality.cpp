#include "diagnosis/causality.hpp"

#include <algorithm>

namespace ouro::diagnosis {

Causality::Causality(const mpi::Placement& placement, Contention& contention)
    : nodes_(placement.nodes), contention_(contention), ranks_(nodes_.size()) {}

void Causality::sent(Cycle cycle, const mpi::MpiMessage& message) {
    Flight& flight = flights_[message.id];
    const bool is_another_copy = flight.open_ends > 0;
    flight.open_ends += 2;
    if (is_another_copy) return;
    if (message.in_collective) complete_steps(message.source);
    clock(message.source).cycle = cycle;
    flight.start = clock(message.source);
    contention_.follow(message.id, {cycle, flight.start.lead(no_contention)});
}

void Causality::posted(Cycle cycle, int rank, std::uint64_t receive_id) {
    (posts_[receive_id] = clock(rank)).cycle = cycle;
}

Moment Causality::arrival(std::uint64_t id) const {
    const Contention::Transit& transit = contention_.transit(id);
    Moment moment = flights_.at(id).start;
    moment.cycle = transit.arrived;
    moment.set_lead(no_contention, transit.arrival_lead);
    return moment;
}

void Causality::matched(Cycle cycle, const mpi::MpiMessage& message) {
    const auto post = posts_.extract(message.receive_id);
    Flight& flight = flights_.at(message.id);
    if (message.released || cycle == flight.start.cycle) return;
    flight.waited_for_receiver = true;
    flight.start = arrival(message.id);
    flight.start.await(post.mapped());
    contention_.follow(message.id, {cycle, flight.start.lead(no_contention)});
}

void Causality::send_ended(Cycle cycle, const mpi::MpiMessage& message) {
    const Flight& flight = flights_.at(message.id);
    if (flight.waited_for_receiver || cycle > flight.start.cycle) {
        Moment end = flight.start;
        const double sooner = contention_.sending_lead(nodes_[message.source]) - end.lead(no_contention);
        end.gain(no_contention, std::max(0.0, std::min(sooner, cycles_between(end.cycle, cycle))));
        end.cycle = cycle;
        keep(message.source, true, message, std::move(end));
    }
    close_end(message.id);
}

void Causality::receive_ended(Cycle /*cycle*/, const mpi::MpiMessage& message) {
    keep(message.destination, false, message, arrival(message.id));
    close_end(message.id);
}

void Causality::cancelled(bool is_send, std::uint64_t id) {
    if (is_send) {
        flights_.erase(id);
        contention_.forget(id);
    } else {
        posts_.erase(id);
    }
}

void Causality::combiner_joined(Cycle cycle, const mpi::Junction& junction, int rank) {
    complete_steps(rank);
    clock(rank).cycle = cycle;
    junctions_[junction].await(clock(rank));
}

void Causality::combiner_sent(Cycle cycle, const mpi::Junction& junction, std::uint64_t id, int copies) {
    Flight& flight = flights_[id] = {.start = junctions_[junction], .open_ends = copies};
    flight.start.cycle = cycle;
    contention_.follow(id, {cycle, flight.start.lead(no_contention)});
}

void Causality::combiner_heard(const mpi::Junction& junction, std::uint64_t id, bool matters) {
    if (matters) junctions_[junction].await(arrival(id));
    close_end(id);
}

void Causality::combiner_released(Cycle cycle, const mpi::Junction& junction, int rank) {
    Moment end = junctions_[junction];
    end.cycle = cycle;
    keep(rank, false, {.in_collective = true}, std::move(end));
}

void Causality::keep(int rank, bool is_send, const mpi::MpiMessage& message, Moment end) {
    RankState& state = ranks_[rank];
    if (!message.in_collective) {
        // Nobody ever asks for the end of a request that was freed.
        constexpr std::size_t most_kept = 2 * mpi::max_ranks;
        if (state.ended.size() == most_kept) state.ended.erase(state.ended.begin());
        state.ended.emplace(std::pair(message.id, is_send), std::move(end));
    } else if (state.steps) {
        state.steps->await(end);
    } else {
        state.steps = std::move(end);
    }
}

void Causality::close_end(std::uint64_t id) {
    if (--flights_.at(id).open_ends > 0) return;
    flights_.erase(id);
    contention_.forget(id);
}

Moment Causality::find(const mpi::MpiMessage& message) {
    Moment arrived = arrival(message.id);
    clock(message.destination).await(arrived);
    return arrived;
}

std::optional<Moment> Causality::complete(int rank, bool is_send, std::uint64_t message_id) {
    const auto end = ranks_[rank].ended.extract({message_id, is_send});
    if (end.empty()) return std::nullopt;
    clock(rank).await(end.mapped());
    return std::move(end.mapped());
}

void Causality::complete_steps(int rank) {
    if (const auto steps = std::exchange(ranks_[rank].steps, std::nullopt)) clock(rank).await(*steps);
}

}  // namespace ouro::diagnosis
