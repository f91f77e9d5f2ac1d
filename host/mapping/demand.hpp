#pragma once

#include <optional>
#include <vector>

#include "mapping/problem.hpp"

namespace ouro::mapping {

/// All that one rank sent to another.
struct Flow {
    int source;
    int destination;
    double messages;
    double bytes;
};

/// What a run showed of a program, beyond the problem's `work`, which is then in cycles.
struct Profile {
    /// How long the run took, and where.
    struct Timing {
        double cycles;
        Problem problem;
        Mapping mapping;
    };

    std::vector<Flow> flows;
    double flit_bytes;
    double cycles_per_flit = 1;  ///< Of a lone packet.
    double cycles_per_hop = 2;
    double copy_cycles_per_byte;  ///< For a message within a node.
    bool has_one_port;
    std::optional<Timing> timing;
};

/// What a program asks of the machine under a mapping, in cycles.
struct Demand {
    double busiest_rank = 0;
    double busiest_core = 0;
    double all_cores = 0;
    double waiting_for_partners = 0;  ///< On the same core, summed over the ranks.
    double busiest_link = 0;
    double slowest_flow = 0;  ///< With the latency of each of its messages.
    double all_flows = 0;
};

Demand demand_of(const Profile& profile, const Problem& problem, const Mapping& mapping);

}  // namespace ouro::mapping
