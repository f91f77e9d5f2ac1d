#pragma once

#include <string>

#include "cli/options.hpp"
#include "workloads/redistribution/planner/problem.hpp"

namespace ouro {

/// The options that describe an array and its two layouts.
class RedistributeArguments {
public:
    explicit RedistributeArguments(Options& options);

    /// On ranks 0, 1, 2, ..., not yet localized. Throws BadInput.
    [[nodiscard]] redistribution::Problem resolve() const;
    [[nodiscard]] redistribution::Count element_bytes() const { return element_bytes_; }

private:
    void read_keep(redistribution::Problem& problem) const;

    std::string elements_;
    std::string ranks_;
    std::string to_ranks_;
    std::string from_block_;
    std::string to_block_;
    std::string keep_;
    redistribution::Count element_bytes_ = 8;
};

}  // namespace ouro
