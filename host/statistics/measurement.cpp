#include "statistics/measurement.hpp"

#include <algorithm>

namespace ouro {
namespace {

// A run that finds its own window has two periods for each doubling of the time. So many periods before a window's
// end, these shares of it have passed.
constexpr std::size_t to_a_sixth = 5;
constexpr std::size_t to_a_quarter = 4;
constexpr std::size_t to_a_half = 2;

/// 0, 2,048, 3,072, 4,096, 6,144 and so on. The first window is from 2,048 to 12,288.
std::vector<Cycle> growing_periods() {
    std::vector<Cycle> starts{0};
    for (Cycle cycle = 2048; cycle < last_cycle / 2; cycle *= 2) starts.insert(starts.end(), {cycle, cycle * 3 / 2});
    return starts;
}

/// The window's halves, and then each doubling of the time since its start.
std::vector<Cycle> periods_around(const Window& window) {
    std::vector<Cycle> starts{window.warmup, window.warmup + window.cycles / 2};
    for (Cycle cycles = window.cycles; starts.back() < last_cycle; cycles *= 2)
        starts.push_back(window.warmup + cycles);
    return starts;
}

/// A network that is filling up for the first time looks saturated, so it is given this long.
Cycle time_to_fill(const SyntheticOptions& traffic) {
    return 1000 + 10 * traffic.longest_flits();
}

/// So long that a part of a period hardly counts.
Cycle time_for_switching(const SyntheticOptions& traffic) {
    Cycle longest = 0;
    for (const Stream& stream : traffic.demand) longest = std::max(longest, stream.switching.period.value_or(0));
    return 50 * longest;
}

}  // namespace

Measurement::Measurement(const TrafficRun& run, const RunLength& length)
    : run_(run),
      traffic_(std::get<SyntheticOptions>(run.traffic)),
      length_(length),
      periods_(length.window ? periods_around(*length.window) : growing_periods(), run.network.torus.node_count()),
      window_(length.window ? Periods::Span{0, 2} : Periods::Span{1, 1 + to_a_sixth}),
      next_review_(start_of(periods_.begun())) {}

void Measurement::message_finished(Cycle cycle, const MessageRecord& message) {
    periods_.message_finished(cycle, message);
    add(message.destinations.size() > 1 ? multicasts : unicasts, message.created, cycle);
    add(all_messages, message.created, cycle);
}

void Measurement::request_answered(Cycle created, Cycle answered) {
    periods_.request_answered(created, answered);
    add(round_trips, created, answered);
}

void Measurement::add(Series series, Cycle created, Cycle arrived) {
    if (created < start_of(0) || (length_.window && created >= length_.window->end())) return;
    timelines_[series].add(created - start_of(0), arrived - created);
}

void Measurement::review(Cycle cycle, const SyntheticTraffic& traffic, const FabricTotals& totals) {
    while (start_of(periods_.begun()) == cycle) {
        std::vector<Created> created;
        for (const Node node : run_.network.torus.nodes()) created.push_back(traffic.created(node));
        periods_.begin_period(std::move(created), totals);
        backlog_grows_ = periods_.begun() > window_.end && backlog_grows();
    }
    const bool is_over = backlog_grows_ ? has_seen_enough_overload() : has_seen_enough();
    next_review_ = is_over ? std::nullopt : std::optional(review_after(cycle));
}

Cycle Measurement::review_after(Cycle cycle) const {
    const Cycle next_period = start_of(periods_.begun());
    if (backlog_grows_ || periods_.begun() <= window_.end) return next_period;
    // The window's last messages are under way.
    return std::min(next_period, cycle + 1 + (cycle - start_of(window_.end)) / 16);
}

bool Measurement::backlog_grows() const {
    // A closed loop's backlog is bounded.
    if (traffic_.closed_loop) return false;
    const std::size_t now = periods_.begun() - 1;
    const std::size_t doubling = length_.window ? 1 : to_a_half;
    const double dispersion = (2 * traffic_.burst.value_or(1) - 1) * traffic_.mix.unevenness();
    return backlog_keeps_growing(periods_.census(now - 2 * doubling), periods_.census(now - doubling),
                                 periods_.census(now), dispersion);
}

bool Measurement::has_seen_enough_overload() {
    const std::size_t now = periods_.begun() - 1;
    if (length_.window) return start_of(now) >= time_to_fill(traffic_);
    window_ = {now - to_a_quarter, now};
    if (is_at_limit(now)) return true;
    const auto accepted = static_cast<double>(periods_.result_of(window_, true).all.messages);
    // With fewer, a source may get nothing by chance.
    const int sources = std::min(static_cast<int>(traffic_.demand.size()), run_.network.torus.node_count());
    const bool judges_sources = accepted >= 10.0 * sources;
    return are_many(accepted) && judges_sources &&
           start_of(now) >= std::max(time_to_fill(traffic_), time_for_switching(traffic_));
}

bool Measurement::has_seen_enough() {
    for (; window_.end < periods_.begun() && periods_.has_arrived({0, window_.end}); ++window_.end) {
        if (length_.window) return true;
        is_steady_ = drop_transient() && start_of(window_.end) >= time_for_switching(traffic_);
        const MeanEstimate latency = estimate(all_messages);
        const bool is_too_slow =
            are_many(latency.count) && length_.latency_limit && latency.mean - latency.margin > *length_.latency_limit;
        const bool is_silent = std::ranges::all_of(traffic_.demand, [](const Stream& one) { return one.load == 0; });
        if (is_precise() || is_too_slow || is_silent || is_at_limit(window_.end)) return true;
    }
    return false;
}

bool Measurement::is_at_limit(std::size_t period) const {
    // The next window must have time to arrive before the run fails.
    return periods_.flit_hops_before(period) >= length_.flit_hop_limit ||
           2 * start_of(period + 1) > run_.network.max_cycles;
}

bool Measurement::drop_transient() {
    constexpr std::size_t batches = 96;
    const Cycle end = start_of(window_.end);
    const Cycle transient = transient_batches(timelines_[all_messages].batches(0, end, batches)) * (end / batches);
    window_.first = window_.end - to_a_sixth;
    while (start_of(window_.first) < transient) ++window_.first;
    return transient < end / 2;
}

MeanEstimate Measurement::estimate(Series series) const {
    const Cycle from = start_of(window_.first) - start_of(0);
    const Cycle to = start_of(window_.end) - start_of(0);
    MeanEstimate estimate = estimate_mean(timelines_[series].batches(from, to, short_batches));
    estimate.is_supported =
        estimate.is_supported && is_steady_ && are_many(estimate.count) && to - from >= short_batches;
    return estimate;
}

/// Law and Carson start with so many observations. A burst counts as one.
bool Measurement::are_many(double messages) const {
    return messages >= 600 * traffic_.burst.value_or(1);
}

bool Measurement::is_precise() const {
    return std::ranges::all_of(std::array{unicasts, multicasts, all_messages, round_trips}, [&](Series series) {
        const auto [count, mean, margin, is_supported] = estimate(series);
        return count == 0 ? series != all_messages : is_supported && margin <= length_.precision * mean;
    });
}

RunResult Measurement::result() const {
    RunResult result = periods_.result_of(window_, backlog_grows_);
    result.cycles = std::max(start_of(window_.end), periods_.last_arrival());
    if (backlog_grows_) return result;
    result.converged = is_precise();
    for (const auto& [series, latency] : {std::pair{unicasts, &result.unicast.latency},
                                          {multicasts, &result.multicast.latency},
                                          {all_messages, &result.all.latency},
                                          {round_trips, &result.round_trip}}) {
        if (const MeanEstimate mean = estimate(series); mean.is_supported) latency->ci95 = mean.margin;
    }
    return result;
}

}  // namespace ouro
