#pragma once

#include <vector>

#include "mpi/common/records.hpp"
#include "topology/plan.hpp"

namespace ouro::mpi {

/// Says how collectives are best done on a run's network.
class CollectiveAdvisor {
public:
    virtual ~CollectiveAdvisor() = default;
    [[nodiscard]] virtual Plan plan() const = 0;
    /// An index into the job's methods.
    virtual int choose(std::vector<int> members, const JobOutline& job) = 0;
};

}  // namespace ouro::mpi
