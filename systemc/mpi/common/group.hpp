#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "mpi/common/records.hpp"

namespace ouro::mpi {

/// An ordered set of the run's ranks.
class Group {
public:
    explicit Group(std::vector<int> members);

    [[nodiscard]] const std::vector<int>& members() const { return members_; }
    [[nodiscard]] int size() const { return static_cast<int>(members_.size()); }
    [[nodiscard]] std::optional<int> place_of(int rank) const;

    /// Which method suits which collective, kept to save the host's time.
    mutable std::map<JobOutline, int> memo;

private:
    std::vector<int> members_;
    std::vector<int> places_by_rank_;
};

using GroupPointer = std::shared_ptr<const Group>;

}  // namespace ouro::mpi
