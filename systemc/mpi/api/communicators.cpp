// Asking about communicators.
#include <climits>

#include "mpi/api/call.hpp"

namespace ouro::mpi {
namespace {

GroupPointer remote_group_of(Session& session, MPI_Comm comm) {
    const auto communicator = session.communicator(comm);
    communicator->require_two_groups();
    return communicator->remote;
}

}  // namespace

extern "C" {

int MPI_Comm_rank(MPI_Comm comm, int* rank) {
    return local_call([&](Session& session) { given(rank) = session.communicator(comm)->rank; });
}

int MPI_Comm_size(MPI_Comm comm, int* size) {
    return local_call([&](Session& session) { given(size) = session.communicator(comm)->group->size(); });
}

int MPI_Comm_group(MPI_Comm comm, MPI_Group* group) {
    return local_call([&](Session& session) { given(group) = session.add_group(session.communicator(comm)->group); });
}

int MPI_Comm_test_inter(MPI_Comm comm, int* flag) {
    return local_call([&](Session& session) { given(flag) = session.communicator(comm)->remote != nullptr; });
}

int MPI_Comm_remote_size(MPI_Comm comm, int* size) {
    return local_call([&](Session& session) { given(size) = remote_group_of(session, comm)->size(); });
}

int MPI_Comm_remote_group(MPI_Comm comm, MPI_Group* group) {
    return local_call([&](Session& session) { given(group) = session.add_group(remote_group_of(session, comm)); });
}

int MPI_Comm_compare(MPI_Comm one, MPI_Comm other, int* result) {
    return local_call([&](Session& session) {
        const auto first = session.communicator(one);
        const auto second = session.communicator(other);
        const int groups =
            std::max(compare_groups(*first->group, *second->group), compare_groups(first->peers(), second->peers()));
        given(result) = one == other ? MPI_IDENT : std::max(groups, MPI_CONGRUENT);
    });
}

int MPI_Comm_get_attr(MPI_Comm comm, int key, void* value, int* flag) {
    return local_call([&](Session& session) {
        static std::map<int, int> by_key{
            {MPI_TAG_UB, INT_MAX}, {MPI_HOST, MPI_PROC_NULL}, {MPI_IO, MPI_ANY_SOURCE}, {MPI_WTIME_IS_GLOBAL, 1}};
        session.communicator(comm);
        require(key >= MPI_TAG_UB && key <= MPI_APPNUM, MPI_ERR_KEYVAL, "{} is no key of a predefined attribute", key);
        given(flag) = by_key.contains(key);
        if (*flag != 0) *static_cast<int**>(value) = &by_key[key];
    });
}

int MPI_Comm_get_name(MPI_Comm comm, char* name, int* length) {
    return local_call(
        [&](Session& session) { copy_text(session.communicator(comm)->name, name, length, MPI_MAX_OBJECT_NAME); });
}

int MPI_Comm_set_name(MPI_Comm comm, const char* name) {
    return local_call([&](Session& session) { session.communicator(comm)->name = name; });
}

int MPI_Comm_free(MPI_Comm* comm) {
    return local_call([&](Session& session) {
        session.communicator(given(comm));
        session.communicators.remove(given(comm));
    });
}
}

}  // namespace ouro::mpi
