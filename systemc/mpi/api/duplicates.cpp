// Copies of communicators.
#include "mpi/api/library_collectives.hpp"
#include "mpi/api/new_communicators.hpp"

namespace ouro::mpi {
namespace {

/// Other communicators may be made while MPI_Comm_idup is under way, so its context cannot be the highest so far. One
/// member takes it from a range that is its own, in the upper half of all.
Context private_context(Session& session) {
    constexpr Context each_rank = first_private_context / max_ranks;
    session.private_contexts += contexts_per_communicator;
    require(session.private_contexts <= each_rank, MPI_ERR_INTERN, "a rank can lead MPI_Comm_idup only {} times",
            each_rank / contexts_per_communicator);
    return first_private_context + session.rank.number() * each_rank + session.private_contexts -
           contexts_per_communicator;
}

Task share_context(Session& session, Collective& collective, CommunicatorPointer copy, Context own) {
    Context theirs = 0;
    co_await broadcast(collective, bytes_of(own), 0);
    if (copy->remote) co_await swap_between_groups(collective, bytes_of(own), bytes_of(theirs));
    session.open(*copy, std::max(own, theirs));
}

/// It has no context yet.
CommunicatorPointer copy_of(Session& session, MPI_Comm handle, std::optional<MPI_Info> info, MPI_Comm& copy_handle) {
    const auto original = session.communicator(handle);
    copy_handle = MPI_COMM_NULL;
    auto copy = std::make_shared<Communicator>(Communicator{original->group, original->remote, original->rank});
    copy->error_handler = original->error_handler;
    copy->topology = original->topology;
    copy->take_hints(info ? session.hints(*info) : original->info);
    copy->attributes = original->attributes.copied(handle);
    copy_handle = copy->handle = session.communicators.add(copy);
    return copy;
}

int duplicate(MPI_Comm old, std::optional<MPI_Info> info, MPI_Comm* comm, const Entry& entry = Entry()) {
    const auto body = [&](Session& session) {
        const Context context = agree_on_context(session, session.communicator(old));
        session.open(*copy_of(session, old, info, given(comm)), context);
    };
    return timed_call(body, entry);
}

int start_duplicate(const CollectiveEntry& entry, std::optional<MPI_Info> info, MPI_Comm* comm) {
    return entry.run(CollectiveShape::all_to_all, {}, [&](const CollectiveCall& call) {
        call.collective().is_software_only = true;
        const Context own = call.communicator->rank == 0 ? private_context(call.session) : 0;
        return share_context(call.session, call.collective(), copy_of(call.session, entry.comm, info, given(comm)),
                             own);
    });
}

}  // namespace

extern "C" {

int MPI_Comm_dup(MPI_Comm old, MPI_Comm* comm) {
    return duplicate(old, {}, comm);
}

int MPI_Comm_dup_with_info(MPI_Comm old, MPI_Info info, MPI_Comm* comm) {
    return duplicate(old, info, comm);
}

int MPI_Comm_idup(MPI_Comm old, MPI_Comm* comm, MPI_Request* request) {
    return start_duplicate(CollectiveEntry(old, request), {}, comm);
}

int MPI_Comm_idup_with_info(MPI_Comm old, MPI_Info info, MPI_Comm* comm, MPI_Request* request) {
    return start_duplicate(CollectiveEntry(old, request), info, comm);
}
}

}  // namespace ouro::mpi
