#pragma once

#include <vector>

#include "mpi/common/records.hpp"
#include "topology/plan.hpp"

namespace ouro::mpi {

/// Says how collectives are best done on a run's network.
class CollectiveAdvisor {
public:
    virtual ~CollectiveAdvisor() = default;
    /// For so many bytes, in segments that each have a header. None for a unicast. `to` does not hold `from`.
    virtual std::optional<Plan> plan(Node from, const std::vector<Node>& to, std::size_t bytes,
                                     std::size_t header_bytes) = 0;
    /// An index into the job's methods.
    virtual int choose(std::vector<int> members, const JobOutline& job) = 0;
};

}  // namespace ouro::mpi
