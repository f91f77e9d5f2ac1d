#include "statistics/periods.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "traffic/payloads.hpp"

namespace ouro {

Periods::Periods(std::vector<Cycle> starts, int nodes) : starts_(std::move(starts)), arrived_(nodes) {
    while (begun() < starts_.size() && starts_[begun()] == 0) begin_period(std::vector<Created>(nodes), {});
}

void Periods::begin_period(std::vector<Created> created, const FabricTotals& totals) {
    snapshots_.push_back({std::move(created), arrived_, totals, finished_});
    periods_.emplace_back().by_source.resize(arrived_.size());
}

RunResult Periods::finish(const FabricTotals& totals) {
    std::vector<Created> created;
    for (const Arrived& source : arrived_) created.push_back({source.messages, source.flits});
    starts_.push_back(last_arrival_);
    begin_period(created, totals);
    return result_of({0, 1}, false);
}

Periods::Period* Periods::period_of(Cycle cycle) {
    for (std::size_t period = begun(); period-- > 0;) {
        if (starts_[period] <= cycle) return &periods_[period];
    }
    return nullptr;
}

void Periods::message_finished(Cycle cycle, const MessageRecord& message) {
    const auto count_in = [&](std::vector<Arrived>& sources) {
        Arrived& source = sources[number(message.source)];
        ++source.messages;
        source.flits += unicast_flits(message.bytes);
        source.latency += static_cast<double>(cycle - message.created);
    };
    last_arrival_ = std::max(last_arrival_, cycle);
    count_in(arrived_);
    finished_.add(message);
    if (Period* period = period_of(message.injected)) period->injected.kind_of(message).add_journey(cycle, message);
    if (Period* period = period_of(message.created)) {
        period->created.message_finished(cycle, message);
        count_in(period->by_source);
    }
}

void Periods::request_answered(Cycle created, Cycle answered) {
    if (Period* period = period_of(created)) period->round_trips.add(answered - created);
}

Census Periods::census(std::size_t period) const {
    Census counts;
    for (std::size_t node = 0; node < arrived_.size(); ++node) {
        counts.push_back({snapshots_[period].created[node].messages, snapshots_[period].arrived[node].messages});
    }
    return counts;
}

bool Periods::has_arrived(Span span) const {
    std::uint64_t missing = 0;
    for (std::size_t node = 0; node < arrived_.size(); ++node) {
        const Created& before = snapshots_[span.first].created[node];
        const Created& after = snapshots_[span.end].created[node];
        missing += after.messages - before.messages + after.requests - before.requests;
    }
    for (std::size_t index = span.first; index < span.end; ++index) {
        const Period& period = periods_[index];
        missing -= period.created.unicast.latency.count() + period.created.multicast.latency.count();
        missing -= period.round_trips.count();
    }
    return missing == 0;
}

RunResult Periods::result_of(Span window, bool is_saturated) const {
    // Past saturation many of the messages created never arrive, but all of those injected do.
    MessageStatistics messages;
    Histogram round_trips;
    for (std::size_t index = window.first; index < window.end; ++index) {
        messages.merge(is_saturated ? periods_[index].injected : periods_[index].created);
        if (!is_saturated) round_trips.merge(periods_[index].round_trips);
    }
    const FabricTotals& before = snapshots_[window.first].totals;
    const FabricTotals& after = snapshots_[window.end].totals;
    RunResult result{.saturated = is_saturated,
                     .window_start = starts_[window.first],
                     .window_cycles = starts_[window.end] - starts_[window.first],
                     .window_flit_hops = after.flit_hops - before.flit_hops,
                     .window_buffer_writes = after.buffer_writes - before.buffer_writes,
                     .unicast = figures_of(messages.unicast),
                     .multicast = figures_of(messages.multicast),
                     .all = figures_of(messages.all()),
                     .round_trip = latency_of(round_trips)};
    const Activity& earlier = snapshots_[window.first].finished;
    const Activity& later = snapshots_[window.end].finished;
    result.activity = {events_between(before, after, result.window_cycles * arrived_.size()),
                       later.messages - earlier.messages, later.bits - earlier.bits};
    add_sources(result, window, is_saturated);
    return result;
}

void Periods::add_sources(RunResult& result, Span window, bool is_saturated) const {
    const auto load = [&](std::uint64_t flits, std::size_t nodes = 1) {
        return static_cast<double>(flits) / static_cast<double>(std::max<Cycle>(result.window_cycles, 1) * nodes);
    };
    const Snapshot& before = snapshots_[window.first];
    const Snapshot& after = snapshots_[window.end];
    std::uint64_t all_offered = 0;
    std::uint64_t all_accepted = 0;
    std::vector<std::tuple<double, double, std::size_t>> service;  // The share, the load and the node.
    for (std::size_t node = 0; node < arrived_.size(); ++node) {
        Arrived own;
        for (std::size_t index = window.first; index < window.end; ++index) {
            const Arrived& part = periods_[index].by_source[node];
            own = {own.messages + part.messages, own.flits + part.flits, own.latency + part.latency};
        }
        const std::uint64_t offered = after.created[node].flits - before.created[node].flits;
        const std::uint64_t accepted = after.arrived[node].flits - before.arrived[node].flits;
        all_offered += offered;
        all_accepted += accepted;
        SourceFigures& source = result.sources.emplace_back(SourceFigures{load(offered), load(accepted)});
        if (offered == 0) continue;
        // A message or two that were merely under way when the window ended have been served too. A backlog has not.
        constexpr std::uint64_t most_under_way = 2;
        const bool kept_up = own.flits == offered && accepted + most_under_way * offered / own.messages >= offered;
        const std::uint64_t served = kept_up ? offered : std::min(accepted, offered);
        source.served_share = static_cast<double>(served) / static_cast<double>(offered);
        if (!is_saturated) source.latency = own.latency / static_cast<double>(own.messages);
        service.emplace_back(*source.served_share, load(served), node);
    }
    result.offered_load = load(all_offered, arrived_.size());
    result.accepted_load = load(all_accepted, arrived_.size());
    if (service.empty()) return;
    std::tie(result.least_served_share, result.least_accepted_load, result.least_served_source) =
        std::ranges::min(service);
}

}  // namespace ouro
