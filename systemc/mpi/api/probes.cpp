// Looking at messages before they are received.
#include "mpi/api/call.hpp"
#include "mpi/api/message_request.hpp"

namespace ouro::mpi {
namespace {

/// Waits unless there is a `flag`; takes the message out of the queue if there is a `message`.
int probe(int from, int tag, MPI_Comm comm, int* flag, MPI_Message* message, MPI_Status* status,
          const Entry& entry = Entry()) {
    const auto body = [&](Session& session) {
        const auto communicator = session.communicator(comm);
        const auto match = match_for(*communicator, from, tag, true);
        Mailbox& mailbox = session.rank.mailbox();
        const Awaited arrival{[&] { return !match || mailbox.peek(*match) != nullptr; },
                              [&] { return describe_peer(*match, false); }};
        if (!session.wait_or_test(arrival, flag)) return;
        if (!match) {
            if (message != nullptr) *message = MPI_MESSAGE_NO_PROC;
            return store_status(status_from_nobody, status);
        }
        const MpiPacket& found = *mailbox.peek(*match);
        session.rank.machine().witness.found(session.rank.now(), found.header().match(), session.rank.number());
        store_status(status_of(*communicator, found.header().match(), found.message_bytes()), status);
        if (message == nullptr) return;
        *message =
            session.messages.add(std::make_shared<ProbedMessage>(ProbedMessage{communicator, mailbox.take(*match)}));
    };
    return timed_call(body, entry);
}

}  // namespace

extern "C" {

int MPI_Probe(int from, int tag, MPI_Comm comm, MPI_Status* status) {
    return probe(from, tag, comm, nullptr, nullptr, status);
}

int MPI_Iprobe(int from, int tag, MPI_Comm comm, int* flag, MPI_Status* status) {
    return probe(from, tag, comm, flag, nullptr, status);
}

int MPI_Mprobe(int from, int tag, MPI_Comm comm, MPI_Message* message, MPI_Status* status) {
    return probe(from, tag, comm, nullptr, message, status);
}

int MPI_Improbe(int from, int tag, MPI_Comm comm, int* flag, MPI_Message* message, MPI_Status* status) {
    return probe(from, tag, comm, flag, message, status);
}

int MPI_Mrecv(void* data, int count, MPI_Datatype type, MPI_Message* message, MPI_Status* status) {
    return timed_call(
        [&](Session& session) { MessageRequest(session, data, count, type, *message).wait(session, status); });
}

int MPI_Imrecv(void* data, int count, MPI_Datatype type, MPI_Message* message, MPI_Request* request) {
    return timed_call([&](Session& session) {
        *request = session.requests.add(std::make_shared<MessageRequest>(session, data, count, type, *message));
    });
}
}

}  // namespace ouro::mpi
