#include "mpi/api/session.hpp"

#include <numeric>

#include "mpi/api/file.hpp"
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
    infos.predefine(MPI_INFO_ENV, std::make_shared<Info>(Info{{{"maxprocs", std::to_string(rank.nodes().size())}}}));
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

std::shared_ptr<Window> Session::window(MPI_Win handle) {
    auto found = windows[handle];
    if (!blamed) blamed = found->communicator;
    return found;
}

std::shared_ptr<File> Session::file(MPI_File handle) {
    blamed = no_file;
    auto found = files[static_cast<int>(std::bit_cast<std::intptr_t>(handle))];
    blamed = found->communicator;
    return found;
}

OneSidedEngine& Session::engine() {
    if (!engine_) {
        engine_ = std::make_shared<OneSidedEngine>(rank);
        rank.serve_one_sided = [this](int source, Tail packet) { engine_->serve(source, packet); };
    }
    return *engine_;
}

MPI_Datatype Session::hand_out(const std::shared_ptr<Type>& type) {
    if (type->lasting_handle != MPI_DATATYPE_NULL) return type->lasting_handle;
    ++type->handles;
    return types.add(type);
}

void Session::open(Communicator& communicator, Context context) {
    if (context < first_private_context) next_context = context + contexts_per_communicator;
    std::vector<int> members = communicator.group->members();
    const GroupPointer& remote = communicator.remote;
    communicator.context = context;
    communicator.id =
        communicator_id(context, std::min(members.front(), remote ? remote->members().front() : max_ranks));
    if (remote) members.insert(members.end(), remote->members().begin(), remote->members().end());
    rank.tell_observers(command::CommunicatorCreated{communicator.id, communicator.group->size()}, tail_of(members));
}

CommunicatorPointer Session::make_communicator(GroupPointer group, GroupPointer remote, Context context) {
    const int place = *group->place_of(rank.number());
    auto made = std::make_shared<Communicator>(Communicator{std::move(group), std::move(remote), place});
    open(*made, context);
    return made;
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
