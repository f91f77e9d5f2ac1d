#include "mpi/api/call.hpp"

#include "mpi/process/startup.hpp"

namespace ouro::mpi {
namespace {

int handle_error(const Entry& entry, Session& session, const MpiError& error, CommunicatorPointer blamed) {
    if (!blamed) blamed = session.communicators[MPI_COMM_WORLD];
    if (blamed->error_handler == MPI_ERRORS_ARE_FATAL || blamed->error_handler == MPI_ERRORS_ABORT) {
        fail_call(entry, fmt::format("{} ({})", error.what(), error_name(error.code)));
    }
    int code = error.code;
    MPI_Comm handle = blamed->handle;
    if (auto* function = session.error_handlers[blamed->error_handler]->function) function(&handle, &code);
    return code;
}

std::optional<MpiError> run_body(const Entry& entry, Session& session, void (*body)(void*, Session&), void* closure) {
    try {
        body(closure, session);
    } catch (const MpiError& error) {
        return error;
    } catch (const std::bad_alloc&) {
        fail_call(entry, "the host is out of memory");
    }
    return std::nullopt;
}

}  // namespace

void raise_error(int code, fmt::string_view text, fmt::format_args values) {
    throw MpiError(code, fmt::vformat(text, values));
}

void fail_call(const Entry& entry, std::string_view why, int exit_code) {
    joined_rank(entry.name).fail(fmt::format("failed in {}", entry.name), why, exit_code);
}

Rank& calling_rank(const Entry& entry) {
    Rank& rank = joined_rank(entry.name);
    if (!rank.is_own_thread()) {
        rank.fail(fmt::format("called {} from a second thread", entry.name),
                  "only the main thread may call MPI (MPI_THREAD_FUNNELED); move the call there, or use more ranks", 2);
    }
    return rank;
}

int run_call(const Entry& entry, bool takes_time, void (*body)(void*, Session&), void* closure) {
    Rank& rank = calling_rank(entry);
    if (Session::current == nullptr) fail_call(entry, "it must call MPI_Init first");
    Session& session = *Session::current;
    if (session.is_finalized) fail_call(entry, "it has already called MPI_Finalize");
    // The program's own operations may call MPI within a call.
    CommunicatorPointer blamed_outside = std::exchange(session.blamed, nullptr);
    std::optional<MpiError> failure;
    if (takes_time) {
        const Rank::Service service(rank);
        rank.enter(entry.name, entry.return_address);
        failure = run_body(entry, session, body, closure);
        rank.leave();
    } else {
        failure = run_body(entry, session, body, closure);
    }
    CommunicatorPointer blamed = std::exchange(session.blamed, std::move(blamed_outside));
    // Only now, since a handler that throws or jumps never comes back.
    return failure ? handle_error(entry, session, *failure, std::move(blamed)) : MPI_SUCCESS;
}

/// What each of MPICH's functions that Ouro lacks does.
extern "C" int ouro_lacks(const char* function) {
    fail_call(Entry(function), "Ouro does not have this function; docs/mpi.md lists those that it has");
}

}  // namespace ouro::mpi
