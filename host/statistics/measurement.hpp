#pragma once

#include <array>
#include <optional>

#include "statistics/batch_means.hpp"
#include "statistics/measured_run.hpp"
#include "statistics/periods.hpp"

namespace ouro {

/// Watches random traffic, and ends it once the window's messages have arrived or the network has shown itself
/// saturated. Without a given window it tries longer and longer ones, until the means are known well enough.
class Measurement : public Supervisor, public NicObserver {
public:
    /// Both outlive this.
    Measurement(const TrafficRun& run, const RunLength& length);

    [[nodiscard]] std::optional<Cycle> next_review() const override { return next_review_; }
    void review(Cycle cycle, const SyntheticTraffic& traffic, const FabricTotals& totals) override;
    void request_answered(Cycle created, Cycle answered) override;
    void message_finished(Cycle cycle, const MessageRecord& message) override;

    /// Once the run is over. It lacks the whole run's counts.
    [[nodiscard]] RunResult result() const;

private:
    enum Series : std::uint8_t { unicasts, multicasts, all_messages, round_trips };

    void add(Series series, Cycle created, Cycle arrived);
    [[nodiscard]] Cycle start_of(std::size_t period) const { return periods_.starts()[period]; }
    [[nodiscard]] Cycle review_after(Cycle cycle) const;

    [[nodiscard]] bool backlog_grows() const;
    /// Both may move the window.
    bool has_seen_enough_overload();
    bool has_seen_enough();
    [[nodiscard]] bool is_at_limit(std::size_t period) const;
    /// False if the transient may not be over.
    bool drop_transient();

    [[nodiscard]] MeanEstimate estimate(Series series) const;
    [[nodiscard]] bool are_many(double messages) const;
    [[nodiscard]] bool is_precise() const;

    const TrafficRun& run_;
    const SyntheticOptions& traffic_;
    const RunLength& length_;
    Periods periods_;
    std::array<Timeline, 4> timelines_;  ///< By series, from the first period's start.
    Periods::Span window_;
    bool is_steady_ = true;
    bool backlog_grows_ = false;
    std::optional<Cycle> next_review_;
};

}  // namespace ouro
