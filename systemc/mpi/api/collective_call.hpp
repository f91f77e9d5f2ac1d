#pragma once

#include "mpi/api/call.hpp"
#include "mpi/collectives/between_groups.hpp"

namespace ouro::mpi {

/// Turns the arguments of one collective into buffers, and runs it.
class CollectiveCall {
public:
    /// Throws for a root that there is not.
    CollectiveCall(Session& own_session, CommunicatorPointer own_communicator, CollectiveShape shape,
                   std::optional<int> root = {});

    [[nodiscard]] Collective& collective() const { return *collective_; }
    [[nodiscard]] bool is_between_groups() const { return communicator->remote != nullptr; }
    [[nodiscard]] bool is_root() const { return root_ == (is_between_groups() ? MPI_ROOT : communicator->rank); }
    /// In the root's group of an intercommunicator, but not the root.
    [[nodiscard]] bool is_bystander() const { return root_ == MPI_PROC_NULL; }
    [[nodiscard]] int peer_count() const { return communicator->peers().size(); }
    /// MPI_IN_PLACE means nothing between groups, and is then refused as a buffer.
    [[nodiscard]] bool is_in_place(const void* data) const { return data == MPI_IN_PLACE && !is_between_groups(); }

    /// All of an array with `count` items for each peer.
    [[nodiscard]] Buffer whole(const void* data, int count, MPI_Datatype type) const;
    /// This rank's part of such an array.
    [[nodiscard]] Buffer own_part(const void* data, int count, MPI_Datatype type) const;
    [[nodiscard]] Parcels parts(const void* data, int count, MPI_Datatype type) const;
    [[nodiscard]] Parcels parts(const void* data, const int* counts, const int* offsets, MPI_Datatype type) const;
    [[nodiscard]] Parcels parts(const void* data, const int* counts, const int* byte_offsets,
                                const MPI_Datatype* types) const;
    /// Empty for all other peers.
    [[nodiscard]] Parcels for_root(const Buffer& buffer) const;
    [[nodiscard]] Task exchange_with_peers(Parcels sends, Parcels receives) const;

    /// Waits for its end unless there is a `request`.
    void run(Task task, std::optional<MPI_Request*> request = {});

    Session& session;
    const CommunicatorPointer communicator;

private:
    std::optional<int> root_;
    std::shared_ptr<Collective> collective_;
};

/// Throws if the program gave one buffer for both.
void require_apart(const Buffer& in, const Buffer& out);

/// How a collective was called: with `request` if it is not to block.
struct CollectiveEntry {
    explicit CollectiveEntry(MPI_Comm on, std::optional<MPI_Request*> handle = {}, const Entry& own_entry = Entry())
        : comm(on), request(handle), entry(own_entry) {}

    /// `plan` takes a CollectiveCall and gives the Task.
    template <typename Plan>
    [[nodiscard]] int run(CollectiveShape shape, std::optional<int> root, Plan plan) const {
        const auto body = [&](Session& session) {
            CollectiveCall call(session, session.communicator(comm), shape, root);
            if (request) given(*request);
            call.run(call.is_bystander() ? call.exchange_with_peers({}, {}) : plan(call), request);
        };
        return timed_call(body, entry);
    }

    MPI_Comm comm;
    std::optional<MPI_Request*> request;
    Entry entry;
};

}  // namespace ouro::mpi
