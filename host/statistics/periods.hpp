#pragma once

#include <cstdint>
#include <vector>

#include "fabric/fabric_options.hpp"
#include "statistics/run_result.hpp"
#include "statistics/saturation.hpp"
#include "traffic/synthetic_traffic.hpp"

namespace ouro {

/// Cuts a run into periods at cycles that are fixed beforehand, and counts each period's messages. Any row of periods
/// can then be made the window.
class Periods : public NicObserver {
public:
    /// From the start of period `first` to the start of period `end`.
    struct Span {
        std::size_t first;
        std::size_t end;
    };

    /// `starts` never fall. What is created before the first of them is not measured.
    Periods(std::vector<Cycle> starts, int nodes);

    void message_finished(Cycle cycle, const MessageRecord& message) override;
    void request_answered(Cycle created, Cycle answered);
    /// The next period starts now. `created` is by node, and counts from cycle 0, as `totals` do.
    void begin_period(std::vector<Created> created, const FabricTotals& totals);
    /// For a run of one period in which all that was created has arrived: ends it at the last arrival.
    RunResult finish(const FabricTotals& totals);

    [[nodiscard]] const std::vector<Cycle>& starts() const { return starts_; }
    [[nodiscard]] std::size_t begun() const { return snapshots_.size(); }
    [[nodiscard]] Cycle last_arrival() const { return last_arrival_; }

    // These need the periods that they name to have begun.
    [[nodiscard]] Census census(std::size_t period) const;
    [[nodiscard]] std::uint64_t flit_hops_before(std::size_t period) const {
        return snapshots_[period].totals.flit_hops;
    }
    /// True once every message created in it has arrived, and every request has its replies.
    [[nodiscard]] bool has_arrived(Span span) const;
    /// All but the intervals, the verdicts and the whole run's counts. Of a saturated run it gives no latencies.
    [[nodiscard]] RunResult result_of(Span window, bool is_saturated) const;

private:
    struct Arrived {
        std::uint64_t messages = 0;
        std::uint64_t flits = 0;
        double latency = 0;  ///< Summed.
    };
    struct Period {
        MessageStatistics created;
        MessageStatistics injected;
        Histogram round_trips;
        std::vector<Arrived> by_source;  ///< Of those that were created in it.
    };
    struct Snapshot {
        std::vector<Created> created;
        std::vector<Arrived> arrived;
        FabricTotals totals;
        Activity finished;
    };

    /// Null before the first.
    Period* period_of(Cycle cycle);
    void add_sources(RunResult& result, Span window, bool is_saturated) const;

    std::vector<Cycle> starts_;
    std::vector<Period> periods_;
    std::vector<Snapshot> snapshots_;  ///< At the start of each period that has begun.
    std::vector<Arrived> arrived_;     ///< By source.
    Activity finished_;
    Cycle last_arrival_ = 0;
};

}  // namespace ouro
