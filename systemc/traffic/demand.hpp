#pragma once

#include <optional>
#include <span>
#include <vector>

#include "support/cycle.hpp"
#include "traffic/pattern.hpp"

namespace ouro {

/// Later than any run lasts.
inline constexpr Cycle never = last_cycle + 1;

/// On from cycle `start` up to, but not including, cycle `stop`; with a `period`, in each of those.
struct Switching {
    Cycle start = 0;
    Cycle stop = never;
    std::optional<Cycle> period;  ///< At least `stop`.

    [[nodiscard]] bool is_always_on() const { return start == 0 && stop >= period.value_or(never); }
    /// The share of a long run in which it is on.
    [[nodiscard]] double duty() const;
    /// The cycle that follows so many in which it was on, or `never`.
    [[nodiscard]] Cycle cycle_after(Cycle cycles_on) const;
};

/// Messages that one node creates at a steady rate, whenever it is switched on.
struct Stream {
    Node source;
    double load;  ///< Flits per cycle.
    Pattern pattern;
    Switching switching;
};

/// How much each node sends, and where its unicasts go. Sorted by source.
using Demand = std::vector<Stream>;

struct Flow {
    Node source;
    Node destination;
    double rate;  ///< Flits per cycle.
    Switching switching;
};

/// Every node offers the same load. Throws BadInput if the pattern does not fit the torus.
Demand pattern_demand(const Torus& torus, const PatternOptions& options);

/// The rates of a source's flows that are always on add up to at most 1.
Demand flow_demand(const Torus& torus, std::span<const Flow> flows);

}  // namespace ouro
