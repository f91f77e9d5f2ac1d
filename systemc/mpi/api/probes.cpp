// Looking at messages before they are received.
#include "mpi/api/call.hpp"
#include "mpi/api/message_request.hpp"

namespace ouro::mpi {
namespace {

/// Waits unless there is a `flag`; takes the message out of the queue if there is a `message`.
int probe(int from, int tag, MPI_Comm comm, Flag flag, std::optional<MPI_Message*> message, MPI_Status* status,
          const Entry& entry = Entry()) {
    const auto body = [&](Session& session) {
        const auto communicator = session.communicator(comm);
        const auto match = match_for(*communicator, from, tag, true);
        Rank& rank = session.rank;
        if (message) given(*message) = MPI_MESSAGE_NULL;
        const Awaited arrival{
            [&] { return !match || rank.found(); }, [&] { return describe_peer(*match, false); }, {}, match};
        if (!session.wait_or_test(arrival, flag)) return;
        if (!match) {
            if (message) **message = MPI_MESSAGE_NO_PROC;
            return store_status(status_from_nobody, status);
        }
        const Envelope found = rank.found().value();
        store_status(status_of(*communicator, found.match, found.bytes), status);
        const Handle handle = rank.show_found(message.has_value());
        if (message)
            **message =
                session.messages.add(std::make_shared<ProbedMessage>(ProbedMessage{communicator, found.match, handle}));
    };
    return timed_call(body, entry);
}

}  // namespace

extern "C" {

int MPI_Probe(int from, int tag, MPI_Comm comm, MPI_Status* status) {
    return probe(from, tag, comm, {}, {}, status);
}

int MPI_Iprobe(int from, int tag, MPI_Comm comm, int* flag, MPI_Status* status) {
    return probe(from, tag, comm, flag, {}, status);
}

int MPI_Mprobe(int from, int tag, MPI_Comm comm, MPI_Message* message, MPI_Status* status) {
    return probe(from, tag, comm, {}, message, status);
}

int MPI_Improbe(int from, int tag, MPI_Comm comm, int* flag, MPI_Message* message, MPI_Status* status) {
    return probe(from, tag, comm, flag, message, status);
}

int MPI_Mrecv(void* data, int count, MPI_Datatype type, MPI_Message* message, MPI_Status* status) {
    return timed_call(
        [&](Session& session) { MessageRequest(session, data, count, type, given(message)).wait(session, status); });
}

int MPI_Imrecv(void* data, int count, MPI_Datatype type, MPI_Message* message, MPI_Request* request) {
    return timed_call([&](Session& session) {
        given(request) =
            session.requests.add(std::make_shared<MessageRequest>(session, data, count, type, given(message)));
    });
}
}

}  // namespace ouro::mpi
