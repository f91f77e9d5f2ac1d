#include "mpi/api/session.hpp"

#include <numeric>

#include "mpi/api/predefined_types.hpp"
#include "mpi/api/request.hpp"

namespace ouro::mpi {

Session::Session(Rank& own_rank) : rank(own_rank) {
    const auto predefine = [&](MPI_Comm handle, const char* name, std::vector<int> members) {
        const auto communicator = make_communicator(group_of(std::move(members)), nullptr, next_context);
        communicator->handle = handle;
        communicator->name = name;
        communicators.predefine(handle, communicator);
    };
    std::vector<int> everyone(rank.nodes().size());
    std::iota(everyone.begin(), everyone.end(), 0);
    predefine(MPI_COMM_WORLD, "MPI_COMM_WORLD", std::move(everyone));
    predefine(MPI_COMM_SELF, "MPI_COMM_SELF", {rank.number()});
    groups.predefine(MPI_GROUP_EMPTY, group_of({}));
    add_predefined_types(types);
    for (MPI_Op op = MPI_MAX; op <= MPI_NO_OP; ++op) operations.predefine(op, std::make_shared<Operation>());
    for (const MPI_Errhandler handler : {MPI_ERRORS_ARE_FATAL, MPI_ERRORS_RETURN, MPI_ERRORS_ABORT}) {
        error_handlers.predefine(handler, std::make_shared<ErrorHandler>());
    }
}

CommunicatorPointer Session::communicator(MPI_Comm handle) {
    CommunicatorPointer found = communicators[handle];
    if (!blamed) blamed = found;
    return found;
}

CommunicatorPointer Session::make_communicator(GroupPointer group, GroupPointer remote, Context context) {
    next_context = context + contexts_per_communicator;
    const int first_member = std::min(group->members().front(), remote ? remote->members().front() : max_ranks);
    const auto id = communicator_id(context, first_member);
    std::vector<int> members = group->members();
    if (remote) members.insert(members.end(), remote->members().begin(), remote->members().end());
    rank.tell_observers(command::CommunicatorCreated{id, group->size()}, tail_of(members));

    const int place = *group->place_of(rank.number());
    return std::make_shared<Communicator>(Communicator{std::move(group), std::move(remote), place, context, id});
}

MPI_Comm Session::add_communicator(GroupPointer group, GroupPointer remote, Context context,
                                   const Communicator* parent) {
    const CommunicatorPointer added = make_communicator(std::move(group), std::move(remote), context);
    if (parent != nullptr) added->error_handler = parent->error_handler;
    added->handle = communicators.add(added);
    return added->handle;
}

MPI_Group Session::add_group(GroupPointer group) {
    return group->size() == 0 ? MPI_GROUP_EMPTY : groups.add(std::move(group));
}

Buffer Session::buffer(const void* data, MPI_Count count, MPI_Datatype type, MPI_Aint offset) {
    if (checked_count(count) == 0 && type == MPI_DATATYPE_NULL) return {};
    const Type& found = *types[type];
    require(found.is_committed, MPI_ERR_TYPE, "the datatype is not committed; call MPI_Type_commit first");
    if (count == 0 || found.layout->size() == 0) return {};
    require(data != MPI_IN_PLACE, MPI_ERR_BUFFER, "MPI_IN_PLACE is not allowed for this buffer");
    require(data != nullptr || found.layout->true_lower() + offset != 0, MPI_ERR_BUFFER, "the buffer is null");
    return {static_cast<const std::byte*>(data) + offset, static_cast<std::size_t>(count), found.layout};
}

bool Session::wait_or_test(const Awaited& awaited, Flag flag) {
    if (flag) return (given(*flag) = rank.poll(awaited)) != 0;
    rank.wait_for(awaited);
    return true;
}

void Session::wait_for_all(std::list<TransferPointer>& sends) {
    const auto are_done = [&] {
        while (!sends.empty() && sends.front()->done) sends.pop_front();
        return sends.empty();
    };
    rank.wait_for({are_done, [&] { return describe_peer(*sends.front()); }});
}

void copy_text(std::string_view text, char* into, int* length, std::size_t room) {
    given(length) = static_cast<int>(text.copy(&given(into), room - 1));
    into[*length] = '\0';
}

}  // namespace ouro::mpi
