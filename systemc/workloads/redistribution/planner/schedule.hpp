#pragma once

#include <memory>
#include <vector>

#include "workloads/redistribution/planner/pattern.hpp"
#include "workloads/redistribution/planner/traffic.hpp"

namespace ouro::redistribution {

/// A slice of all the elements that go from one source to one target, taken down the columns.
struct Transfer {
    Count offset = 0;
    Count length = 0;  ///< 0 if the place rests.
    int peer = nobody;
};

/// A schedule's figures, in elements of the whole array.
struct Figures {
    Count steps = 0;
    /// The sum over the steps of the most that one rank sends or receives in each.
    Count cost = 0;

    bool operator==(const Figures&) const = default;
};

/// The steps of one method for a problem whose target ranks are settled.
class Schedule {
public:
    /// Throws Refusal if the method does not apply.
    Schedule(const Problem& problem, Method method);

    /// True if the constructor takes no table of all pairs, so that every rank can afford to call it.
    static bool has_closed_form(const Problem& problem, Method method);

    /// One for each step; for `async`, whose one step has them all, one for each peer.
    [[nodiscard]] std::vector<Transfer> transfers(Side side, int place) const;
    /// Steps in which nothing moves do not count.
    [[nodiscard]] Figures figures() const;

private:
    void plan_ring();
    void arrange_for_torus();
    /// The elements that a place has to move, by peer.
    [[nodiscard]] std::vector<Count> lengths(Side side, int place) const;

    Problem problem_;
    Method method_;
    Traffic traffic_;  ///< Only where the pattern was made from it.
    std::unique_ptr<Pattern> pattern_;
};

}  // namespace ouro::redistribution
