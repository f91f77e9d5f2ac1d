#pragma once

#include <mpi.h>

#include <cstddef>
#include <vector>

#include "workloads/redistribution/part.hpp"
#include "workloads/redistribution/planner/schedule.hpp"

namespace ouro::redistribution {

/// One MPI message, or none.
struct Parcel {
    std::byte* first = nullptr;
    int bytes = 0;
    int rank = MPI_PROC_NULL;
};

/// One rank's messages, in the order of its schedule. It reads and writes the messages of its two parts.
class Courier {
public:
    struct End {
        const Part& part;
        const std::vector<Transfer>& transfers;
        const std::vector<int>& peer_ranks;
    };

    Courier(MPI_Comm comm, const End& source, const End& target, Count element_bytes);

    // A rank that is not `ready` sends empty messages, so that its peers learn of it and do not wait for ever.

    /// A Sendrecv for each step. False if a peer was not ready.
    bool run_in_steps(bool ready);
    /// Posts every receive, then every send.
    void start(bool ready);
    /// False if a peer was not ready.
    bool finish();

private:
    MPI_Comm comm_;
    // Of one length: each rank's k-th send and k-th receive make one step.
    std::vector<Parcel> sends_;
    std::vector<Parcel> receives_;
    std::vector<MPI_Request> requests_;
    std::vector<MPI_Status> statuses_;
};

}  // namespace ouro::redistribution
