#pragma once

#include <deque>

#include "cli/options.hpp"
#include "sweep/combinations.hpp"

namespace ouro {

/// The options of `ouro run` that shape a run, each taking a list.
class SweepArguments {
public:
    explicit SweepArguments(Options& options);

    /// A curve for each combination, every one checked as `ouro run` would check it. `object` is told of each option
    /// that affects none. Throws BadInput.
    [[nodiscard]] Study resolve(const std::function<void(const IdleAxis&)>& object) const;

private:
    std::deque<SweepAxis> axes_;  ///< With the load, and with no values where the option was not given.
};

}  // namespace ouro
