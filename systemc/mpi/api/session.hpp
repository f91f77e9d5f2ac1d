#pragma once

#include <list>
#include <span>

#include "mpi/api/communicator.hpp"
#include "mpi/api/handle_table.hpp"
#include "mpi/collectives/transport.hpp"
#include "mpi/process/rank.hpp"

namespace ouro::mpi {

class Request;

/// Where a test is to say whether it is done; none for a wait.
using Flag = std::optional<int*>;

struct Type {
    std::shared_ptr<const Datatype> layout;
    bool is_committed = false;
    std::string name;
};

struct Operation {
    MPI_User_function* function = nullptr;  ///< Null for a predefined one.
    bool commutes = true;
};

struct ErrorHandler {
    MPI_Comm_errhandler_function* function = nullptr;
};

/// What MPI_Mprobe has taken out of the queue.
struct ProbedMessage {
    CommunicatorPointer communicator;
    Match from;
    Handle handle;
};

/// All that the MPI library holds for one rank.
class Session {
public:
    explicit Session(Rank& own_rank);

    /// From MPI_Init on. It is never destroyed, as exit handlers may call MPI.
    static inline Session* current = nullptr;

    /// The first that a call looks up is the one whose handler gets the call's errors.
    CommunicatorPointer communicator(MPI_Comm handle);
    /// It inherits the error handler of `parent`.
    MPI_Comm add_communicator(GroupPointer group, GroupPointer remote, Context context, const Communicator* parent);
    static GroupPointer group_of(std::vector<int> members) { return std::make_shared<Group>(std::move(members)); }
    MPI_Group add_group(GroupPointer group);

    const Datatype& layout(MPI_Datatype type) { return *types[type]->layout; }
    /// `offset` is in bytes.
    Buffer buffer(const void* data, MPI_Count count, MPI_Datatype type, MPI_Aint offset = 0);
    Reduction reduction(MPI_Op op, MPI_Datatype type);

    /// Waits, unless there is a `flag` to say whether it is done. Returns that.
    bool wait_or_test(const Awaited& awaited, Flag flag);
    /// Waits for sends that the program no longer has a request for.
    void wait_for_all(std::list<TransferPointer>& sends);

    Rank& rank;
    HandleTable<Communicator> communicators{MPI_COMM_NULL, MPI_ERR_COMM, "communicator"};
    HandleTable<const Group> groups{MPI_GROUP_NULL, MPI_ERR_GROUP, "group"};
    HandleTable<Type> types{MPI_DATATYPE_NULL, MPI_ERR_TYPE, "datatype"};
    HandleTable<const Operation> operations{MPI_OP_NULL, MPI_ERR_OP, "operation"};
    HandleTable<Request> requests{MPI_REQUEST_NULL, MPI_ERR_REQUEST, "request"};
    HandleTable<const ErrorHandler> error_handlers{MPI_ERRHANDLER_NULL, MPI_ERR_ARG, "error handler"};
    HandleTable<ProbedMessage> messages{MPI_MESSAGE_NULL, MPI_ERR_REQUEST, "message"};

    CommunicatorPointer blamed;
    bool is_finalized = false;
    Context next_context = 0;
    int thread_level = MPI_THREAD_SINGLE;
    Bytes attached_buffer;
    std::list<TransferPointer> buffered_sends;
    std::list<TransferPointer> freed_sends;

private:
    CommunicatorPointer make_communicator(GroupPointer group, GroupPointer remote, Context context);
};

/// Copies a name and its end into the program's array of `room` characters.
void copy_text(std::string_view text, char* into, int* length, std::size_t room);

}  // namespace ouro::mpi
