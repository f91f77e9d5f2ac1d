#include "mpi/api/call.hpp"

namespace ouro::mpi {
namespace {

int handle_error(const Entry& entry, Session& session, const MpiError& error) {
    const CommunicatorPointer blamed = session.blamed ? session.blamed : session.communicators[MPI_COMM_WORLD];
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
    if (!rank.must_finalize)
        fail_call(entry, rank.session ? "it has already called MPI_Finalize" : "it must call MPI_Init first");
    Session& session = *rank.session;
    // Operations and error handlers may call MPI within a call.
    CommunicatorPointer blamed_outside = std::exchange(session.blamed, nullptr);
    const CallRecord outside =
        takes_time ? rank.enter(entry.name, rank.process().call_site(entry.return_address)) : CallRecord();
    int code = MPI_SUCCESS;
    try {
        body(closure, session);
    } catch (const MpiError& error) {
        code = handle_error(entry, session, error);
    } catch (const std::bad_alloc&) {
        fail_call(entry, "the host is out of memory");
    }
    if (takes_time) rank.leave(outside);
    session.blamed = std::move(blamed_outside);
    return code;
}

}  // namespace ouro::mpi
