#pragma once

#include <map>

#include "mpi/collectives/link_budget.hpp"
#include "mpi/collectives/transport.hpp"
#include "mpi/runtime/collective_advisor.hpp"
#include "mpi/runtime/mpi_options.hpp"
#include "nic/network_options.hpp"

namespace ouro::mpi {

/// Of the methods that `--collectives` allows, it chooses the one whose rehearsal ends first.
class Rehearser final : public CollectiveAdvisor {
public:
    Rehearser(const MpiOptions& options, const NetworkOptions& network)
        : options_(options), network_(network), links_(network) {}

    std::optional<Plan> plan(Node from, const std::vector<Node>& to, std::size_t bytes,
                             std::size_t header_bytes) override;
    int choose(std::vector<int> members, const JobOutline& job) override;

private:
    int quickest(const Group& group, const Job& job);

    const MpiOptions& options_;
    const NetworkOptions& network_;
    LinkBudget links_;
    std::map<std::pair<JobOutline, std::vector<int>>, int> answers_;  ///< Every member asks the same.
};

}  // namespace ouro::mpi
