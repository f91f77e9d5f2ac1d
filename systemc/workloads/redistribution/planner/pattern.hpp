#pragma once

#include <vector>

#include "workloads/redistribution/planner/problem.hpp"

namespace ouro::redistribution {

enum class Side : std::uint8_t { source, target };

/// Whom a place meets in one step. A pair's elements are divided among its meetings in proportion to their weights.
struct Meeting {
    int peer;
    Count weight;
};

/// Who sends to whom, step by step. In a step no source meets two targets, and no target two sources.
class Pattern {
public:
    virtual ~Pattern() = default;

    /// One for each step.
    [[nodiscard]] virtual std::vector<Meeting> meetings(Side side, int place) const = 0;
};

class TablePattern : public Pattern {
public:
    explicit TablePattern(std::size_t places) : sources_(places), targets_(places) {}

    /// Every place is in one meeting of each step.
    void add(int source, int target, Count weight) {
        sources_[source].push_back({target, weight});
        targets_[target].push_back({source, weight});
    }
    [[nodiscard]] std::vector<Meeting> meetings(Side side, int place) const override {
        return (side == Side::source ? sources_ : targets_)[place];
    }

private:
    std::vector<std::vector<Meeting>> sources_;
    std::vector<std::vector<Meeting>> targets_;
};

}  // namespace ouro::redistribution
