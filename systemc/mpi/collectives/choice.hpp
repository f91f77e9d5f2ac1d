#pragma once

#include <map>

#include "mpi/common/group.hpp"
#include "mpi/runtime/collective_advisor.hpp"
#include "mpi/runtime/mpi_options.hpp"
#include "nic/network_options.hpp"

namespace ouro::mpi {

/// Of the methods that `--collectives` allows, it chooses the one whose rehearsal ends first.
class Rehearser final : public CollectiveAdvisor {
public:
    Rehearser(const MpiOptions& options, const NetworkOptions& network) : options_(options), network_(network) {}

    [[nodiscard]] Plan plan() const override;
    int choose(std::vector<int> members, const JobOutline& job) override;

private:
    const MpiOptions& options_;
    const NetworkOptions& network_;
    std::map<std::pair<JobOutline, std::vector<int>>, int> answers_;  ///< Every member asks the same.
};

}  // namespace ouro::mpi
