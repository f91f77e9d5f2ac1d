#pragma once

#include "mpi/api/session.hpp"

namespace ouro::mpi {

/// Which MPI function was called, and from where. `Entry()` must stand in that function itself.
struct Entry {
    explicit Entry(const char* function = __builtin_FUNCTION(), const void* caller = __builtin_return_address(0))
        : name(function), return_address(caller) {}

    const char* name;
    const void* return_address;
};

/// Ends the run if the caller is another thread than the rank's own.
Rank& calling_rank(const Entry& entry);

/// Runs a call's body, and gives any MpiError to the error handler. Returns the call's result.
int run_call(const Entry& entry, bool takes_time, void (*body)(void*, Session&), void* closure);

/// A call that involves no other rank. It takes no time, and observers do not see it.
template <typename Body>
int local_call(Body body, const Entry& entry = Entry()) {
    return run_call(
        entry, false, [](void* closure, Session& session) { (*static_cast<Body*>(closure))(session); }, &body);
}

template <typename Body>
int timed_call(Body body, const Entry& entry = Entry()) {
    return run_call(
        entry, true, [](void* closure, Session& session) { (*static_cast<Body*>(closure))(session); }, &body);
}

/// Ends the run, whatever the error handler.
[[noreturn]] void fail_call(const Entry& entry, std::string_view why, int exit_code = 1);

}  // namespace ouro::mpi
