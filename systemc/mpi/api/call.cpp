#include "mpi/api/call.hpp"

namespace ouro::mpi {
namespace {

int handle_error(const Entry& entry, Session& session, const MpiError& error, CommunicatorPointer blamed) {
    if (!blamed) blamed = session.communicators[MPI_COMM_WORLD];
    if (blamed->error_handler == MPI_ERRORS_ARE_FATAL) {
        fail_call(entry, fmt::format("{} ({})", error.what(), error_name(error.code)));
    }
    int code = error.code;
    MPI_Comm handle = blamed->handle;
    if (auto* function = session.error_handlers[blamed->error_handler]->function) function(&handle, &code);
    return code;
}

}  // namespace

void raise_error(int code, fmt::string_view text, fmt::format_args values) {
    throw MpiError(code, fmt::vformat(text, values));
}

void fail_call(const Entry& entry, std::string_view why, int exit_code) {
    Rank& rank = *Rank::current();
    rank.fail(fmt::format("failed in {}", entry.name), rank.process().call_site(entry.return_address), why, exit_code);
}

int run_call(const Entry& entry, bool takes_time, void (*body)(void*, Session&), void* closure) {
    Rank& rank = *Rank::current();
    if (!rank.library) fail_call(entry, "it must call MPI_Init first");
    if (rank.library->is_finalized) fail_call(entry, "it has already called MPI_Finalize");
    auto& session = static_cast<Session&>(*rank.library);
    // The program's own operations may call MPI within a call.
    CommunicatorPointer blamed_outside = std::exchange(session.blamed, nullptr);
    const CallRecord outside =
        takes_time ? rank.enter(entry.name, rank.process().call_site(entry.return_address)) : CallRecord();
    std::optional<MpiError> failure;
    try {
        body(closure, session);
    } catch (const MpiError& error) {
        failure = error;
    } catch (const std::bad_alloc&) {
        fail_call(entry, "the host is out of memory");
    }
    if (takes_time) rank.leave(outside);
    CommunicatorPointer blamed = std::exchange(session.blamed, std::move(blamed_outside));
    // Only now, since a handler that throws or jumps never comes back.
    return failure ? handle_error(entry, session, *failure, std::move(blamed)) : MPI_SUCCESS;
}

}  // namespace ouro::mpi
