// The error handlers of communicators, windows and files. Each of the latter two has a communicator that holds its own.
#include "mpi/api/call.hpp"
#include "mpi/api/file.hpp"
#include "mpi/api/window.hpp"

namespace ouro::mpi {
namespace {

using Owner = std::function<CommunicatorPointer(Session&)>;

Owner of_communicator(MPI_Comm comm) {
    return [=](Session& session) { return session.communicator(comm); };
}

Owner of_window(MPI_Win win) {
    return [=](Session& session) { return session.window(win)->communicator; };
}

Owner of_file(MPI_File file) {
    return [=](Session& session) {
        return file == MPI_FILE_NULL ? session.blamed = session.no_file : session.file(file)->communicator;
    };
}

template <typename Function>
int create_handler(Function* function, MPI_Errhandler* handler, const Entry& entry = Entry()) {
    const auto body = [&](Session& session) {
        require(function != nullptr, MPI_ERR_ARG, "the function is null");
        given(handler) = session.error_handlers.add(
            std::make_shared<ErrorHandler>(ErrorHandler{reinterpret_cast<ErrorHandler::Function*>(function)}));
    };
    return local_call(body, entry);
}

int set_handler(const Owner& owner, MPI_Errhandler handler, const Entry& entry = Entry()) {
    const auto body = [&](Session& session) {
        const auto communicator = owner(session);
        session.error_handlers[handler];
        communicator->error_handler = handler;
    };
    return local_call(body, entry);
}

int get_handler(const Owner& owner, MPI_Errhandler* handler, const Entry& entry = Entry()) {
    return local_call([&](Session& session) { given(handler) = owner(session)->error_handler; }, entry);
}

int call_handler(const Owner& owner, int code, const Entry& entry = Entry()) {
    const auto body = [&](Session& session) {
        owner(session);
        throw MpiError(code, "the program raised an error");
    };
    local_call(body, entry);
    return MPI_SUCCESS;
}

}  // namespace

extern "C" {

int MPI_Comm_create_errhandler(MPI_Comm_errhandler_function* function, MPI_Errhandler* handler) {
    return create_handler(function, handler);
}

int MPI_Comm_set_errhandler(MPI_Comm comm, MPI_Errhandler handler) {
    return set_handler(of_communicator(comm), handler);
}

int MPI_Comm_get_errhandler(MPI_Comm comm, MPI_Errhandler* handler) {
    return get_handler(of_communicator(comm), handler);
}

int MPI_Comm_call_errhandler(MPI_Comm comm, int code) {
    return call_handler(of_communicator(comm), code);
}

int MPI_Win_create_errhandler(MPI_Win_errhandler_function* function, MPI_Errhandler* handler) {
    return create_handler(function, handler);
}

int MPI_Win_set_errhandler(MPI_Win win, MPI_Errhandler handler) {
    return set_handler(of_window(win), handler);
}

int MPI_Win_get_errhandler(MPI_Win win, MPI_Errhandler* handler) {
    return get_handler(of_window(win), handler);
}

int MPI_Win_call_errhandler(MPI_Win win, int code) {
    return call_handler(of_window(win), code);
}

int MPI_File_create_errhandler(MPI_File_errhandler_function* function, MPI_Errhandler* handler) {
    return create_handler(function, handler);
}

int MPI_File_set_errhandler(MPI_File file, MPI_Errhandler handler) {
    return set_handler(of_file(file), handler);
}

int MPI_File_get_errhandler(MPI_File file, MPI_Errhandler* handler) {
    return get_handler(of_file(file), handler);
}

int MPI_File_call_errhandler(MPI_File file, int code) {
    return call_handler(of_file(file), code);
}

// The handler itself stays, for the communicators that have it.
int MPI_Errhandler_free(MPI_Errhandler* handler) {
    return local_call(
        [&](Session& session) { session.error_handlers[std::exchange(given(handler), MPI_ERRHANDLER_NULL)]; });
}
}

}  // namespace ouro::mpi
