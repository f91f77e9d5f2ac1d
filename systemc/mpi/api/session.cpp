#include "mpi/api/session.hpp"

#include <numeric>

#include "mpi/api/predefined_types.hpp"
#include "mpi/api/request.hpp"

namespace ouro::mpi {

Session::Session(Rank& own_rank) : rank(own_rank) {
    std::vector<int> everyone(rank.machine().ranks().size());
    std::iota(everyone.begin(), everyone.end(), 0);
    communicators[add_communicator(group_of(std::move(everyone)), nullptr, next_context, nullptr)]->name =
        "MPI_COMM_WORLD";
    communicators[add_communicator(group_of({rank.number()}), nullptr, next_context, nullptr)]->name = "MPI_COMM_SELF";
    communicators.end_of_predefined();
    groups.add(group_of({}));
    for (const auto& type : predefined_types()) types.add(type);
    types.end_of_predefined();
    const auto operation = std::make_shared<Operation>();
    while (operations.add(operation) != MPI_NO_OP) {
    }
    operations.end_of_predefined();
    error_handlers.add(std::make_shared<ErrorHandler>());
    error_handlers.add(std::make_shared<ErrorHandler>());
}

CommunicatorPointer Session::communicator(MPI_Comm handle) {
    CommunicatorPointer found = communicators[handle];
    if (!blamed) blamed = found;
    return found;
}

MPI_Comm Session::add_communicator(GroupPointer group, GroupPointer remote, Context context,
                                   const Communicator* parent) {
    next_context = context + contexts_per_communicator;
    const int first_member = std::min(group->members().front(), remote ? remote->members().front() : max_ranks);
    const auto id = communicator_id(context, first_member);
    const std::span<const int> others = remote ? remote->members() : std::span<const int>();
    rank.machine().witness.tell(&MpiObserver::communicator_created, rank.number(), id, group->members(), others);

    const int place = *group->place_of(rank.number());
    auto added = std::make_shared<Communicator>(Communicator{std::move(group), std::move(remote), place, context, id});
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

bool Session::wait_or_test(const Awaited& awaited, int* flag) {
    if (flag != nullptr) return (*flag = rank.poll(awaited)) != 0;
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
    *length = static_cast<int>(text.copy(into, room - 1));
    into[*length] = '\0';
}

}  // namespace ouro::mpi
