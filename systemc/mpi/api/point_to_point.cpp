// Sends and receives.
#include "mpi/api/call.hpp"
#include "mpi/api/message_request.hpp"

namespace ouro::mpi {
namespace {

struct MessageArguments {
    Mode mode;
    const void* data;
    int count;
    MPI_Datatype type;
    int peer;
    int tag;
    MPI_Comm comm;

    [[nodiscard]] MessageRequest request(Session& session) const {
        return {session, mode, data, count, type, peer, tag, comm};
    }
};

int blocking(const MessageArguments& arguments, MPI_Status* status = MPI_STATUS_IGNORE, const Entry& entry = Entry()) {
    const auto body = [&](Session& session) {
        MessageRequest request = arguments.request(session);
        request.make_blocking();
        request.start(session);
        request.wait(session, status);
    };
    return timed_call(body, entry);
}

int immediate(const MessageArguments& arguments, MPI_Request* handle, const Entry& entry = Entry()) {
    const auto body = [&](Session& session) {
        auto request = std::make_shared<MessageRequest>(arguments.request(session));
        request->start(session);
        given(handle) = session.requests.add(std::move(request));
    };
    return timed_call(body, entry);
}

int persistent(const MessageArguments& arguments, MPI_Request* handle, const Entry& entry = Entry()) {
    const auto body = [&](Session& session) {
        auto request = std::make_shared<MessageRequest>(arguments.request(session));
        request->make_persistent();
        given(handle) = session.requests.add(std::move(request));
    };
    return local_call(body, entry);
}

int send_and_receive(const MessageArguments& sent, const MessageArguments& received, MPI_Status* status,
                     const Entry& entry = Entry()) {
    const auto body = [&](Session& session) {
        MessageRequest send = sent.request(session);
        MessageRequest receive = received.request(session);
        if (sent.data == received.data && sent.type == received.type) send.copy_data(session);
        send.make_blocking();
        receive.start(session);
        send.start(session);
        send.wait(session);
        receive.wait(session, status);
    };
    return timed_call(body, entry);
}

}  // namespace

extern "C" {

int MPI_Send(const void* data, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm) {
    return blocking({Mode::standard, data, count, type, to, tag, comm});
}

int MPI_Isend(const void* data, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm, MPI_Request* request) {
    return immediate({Mode::standard, data, count, type, to, tag, comm}, request);
}

int MPI_Send_init(const void* data, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm,
                  MPI_Request* request) {
    return persistent({Mode::standard, data, count, type, to, tag, comm}, request);
}

int MPI_Bsend(const void* data, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm) {
    return blocking({Mode::buffered, data, count, type, to, tag, comm});
}

int MPI_Ibsend(const void* data, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm, MPI_Request* request) {
    return immediate({Mode::buffered, data, count, type, to, tag, comm}, request);
}

int MPI_Bsend_init(const void* data, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm,
                   MPI_Request* request) {
    return persistent({Mode::buffered, data, count, type, to, tag, comm}, request);
}

int MPI_Ssend(const void* data, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm) {
    return blocking({Mode::synchronous, data, count, type, to, tag, comm});
}

int MPI_Issend(const void* data, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm, MPI_Request* request) {
    return immediate({Mode::synchronous, data, count, type, to, tag, comm}, request);
}

int MPI_Ssend_init(const void* data, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm,
                   MPI_Request* request) {
    return persistent({Mode::synchronous, data, count, type, to, tag, comm}, request);
}

int MPI_Rsend(const void* data, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm) {
    return blocking({Mode::standard, data, count, type, to, tag, comm});
}

int MPI_Irsend(const void* data, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm, MPI_Request* request) {
    return immediate({Mode::standard, data, count, type, to, tag, comm}, request);
}

int MPI_Rsend_init(const void* data, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm,
                   MPI_Request* request) {
    return persistent({Mode::standard, data, count, type, to, tag, comm}, request);
}

int MPI_Recv(void* data, int count, MPI_Datatype type, int from, int tag, MPI_Comm comm, MPI_Status* status) {
    return blocking({Mode::receive, data, count, type, from, tag, comm}, status);
}

int MPI_Irecv(void* data, int count, MPI_Datatype type, int from, int tag, MPI_Comm comm, MPI_Request* request) {
    return immediate({Mode::receive, data, count, type, from, tag, comm}, request);
}

int MPI_Recv_init(void* data, int count, MPI_Datatype type, int from, int tag, MPI_Comm comm, MPI_Request* request) {
    return persistent({Mode::receive, data, count, type, from, tag, comm}, request);
}

int MPI_Sendrecv(const void* in, int in_count, MPI_Datatype in_type, int to, int in_tag, void* out, int out_count,
                 MPI_Datatype out_type, int from, int out_tag, MPI_Comm comm, MPI_Status* status) {
    return send_and_receive({Mode::standard, in, in_count, in_type, to, in_tag, comm},
                            {Mode::receive, out, out_count, out_type, from, out_tag, comm}, status);
}

int MPI_Sendrecv_replace(void* data, int count, MPI_Datatype type, int to, int in_tag, int from, int out_tag,
                         MPI_Comm comm, MPI_Status* status) {
    return send_and_receive({Mode::standard, data, count, type, to, in_tag, comm},
                            {Mode::receive, data, count, type, from, out_tag, comm}, status);
}

int MPI_Buffer_attach(void* buffer, int size) {
    return local_call([&](Session& session) {
        require(session.attached_buffer.empty(), MPI_ERR_BUFFER, "a buffer is already attached");
        session.attached_buffer = {static_cast<std::byte*>(buffer), checked_count(size)};
    });
}

int MPI_Buffer_detach(void* address, int* size) {
    return timed_call([&](Session& session) {
        session.wait_for_all(session.buffered_sends);
        const Bytes buffer = std::exchange(session.attached_buffer, {});
        *static_cast<void**>(address) = buffer.data();
        given(size) = static_cast<int>(buffer.size());
    });
}
}

}  // namespace ouro::mpi
