#pragma once

#include <optional>
#include <string>
#include <vector>

#include "mpi/api/mpi_error.hpp"
#include "mpi/common/group.hpp"
#include "mpi/placement/placement.hpp"

namespace ouro::mpi {

/// A communicator's own messages, its collectives', and those two again for work among part of its ranks.
inline constexpr Context contexts_per_communicator = 4;

/// Communicators with one context have no member in common.
constexpr CommunicatorId communicator_id(Context context, int first_member) {
    return static_cast<CommunicatorId>(std::uint64_t{context} * max_ranks + first_member);
}

struct Axis {
    int side;
    bool is_periodic;
};

struct Communicator {
    GroupPointer group;
    GroupPointer remote;  ///< Null but for an intercommunicator.
    int rank;
    Context context;
    CommunicatorId id;
    MPI_Errhandler error_handler = MPI_ERRORS_ARE_FATAL;
    MPI_Comm handle = MPI_COMM_NULL;
    std::uint64_t collectives = 0;  ///< Started so far.
    std::optional<std::vector<Axis>> grid;
    std::string name;

    /// Those that a rank number in a call refers to.
    [[nodiscard]] const Group& peers() const { return remote ? *remote : *group; }
    /// The peer's number in MPI_COMM_WORLD. Throws if there is no such peer.
    [[nodiscard]] int world_rank(int peer, int error = MPI_ERR_RANK) const {
        require(peer >= 0 && peer < peers().size(), error, "the communicator has no rank {} (0 to {})", peer,
                peers().size() - 1);
        return peers().members()[peer];
    }
    void require_one_group() const { require(!remote, MPI_ERR_COMM, "it does not take an intercommunicator"); }
    void require_two_groups() const { require(remote != nullptr, MPI_ERR_COMM, "it is no intercommunicator"); }
};

using CommunicatorPointer = std::shared_ptr<Communicator>;

/// MPI_IDENT, MPI_SIMILAR or MPI_UNEQUAL.
int compare_groups(const Group& one, const Group& other);

}  // namespace ouro::mpi
