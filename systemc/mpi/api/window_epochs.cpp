// The calls that synchronize windows.
#include "mpi/api/call.hpp"
#include "mpi/api/window.hpp"

namespace ouro::mpi {
namespace {

/// Nothing is done for MPI_PROC_NULL.
template <typename Body>
int on_target(MPI_Win win, int rank, Body body, const Entry& entry = Entry()) {
    const auto checked = [&](Session& session) {
        const auto window = session.window(win);
        if (rank == MPI_PROC_NULL) return;
        (void)window->communicator->world_rank(rank);
        body(*window);
    };
    return timed_call(checked, entry);
}

}  // namespace

extern "C" {

int MPI_Win_fence(int assertions, MPI_Win win) {
    return timed_call([&](Session& session) { session.window(win)->fence(assertions); });
}

int MPI_Win_post(MPI_Group group, int assertions, MPI_Win win) {
    return timed_call([&](Session& session) { session.window(win)->post(*session.groups[group], assertions); });
}

int MPI_Win_start(MPI_Group group, int assertions, MPI_Win win) {
    return timed_call([&](Session& session) { session.window(win)->start(*session.groups[group], assertions); });
}

int MPI_Win_complete(MPI_Win win) {
    return timed_call([&](Session& session) { session.window(win)->complete(); });
}

int MPI_Win_wait(MPI_Win win) {
    return timed_call([&](Session& session) { session.window(win)->await_origins({}); });
}

int MPI_Win_test(MPI_Win win, int* flag) {
    return timed_call([&](Session& session) { session.window(win)->await_origins(flag); });
}

int MPI_Win_lock(int kind, int rank, int assertions, MPI_Win win) {
    return on_target(win, rank, [&](Window& window) {
        require(kind == MPI_LOCK_EXCLUSIVE || kind == MPI_LOCK_SHARED, MPI_ERR_LOCKTYPE, "{} is no kind of lock", kind);
        window.lock(rank, kind == MPI_LOCK_EXCLUSIVE, assertions);
    });
}

int MPI_Win_unlock(int rank, MPI_Win win) {
    return on_target(win, rank, [&](Window& window) { window.unlock(rank); });
}

int MPI_Win_lock_all(int assertions, MPI_Win win) {
    return timed_call([&](Session& session) { session.window(win)->lock_all(assertions); });
}

int MPI_Win_unlock_all(MPI_Win win) {
    return timed_call([&](Session& session) { session.window(win)->unlock_all(); });
}

int MPI_Win_flush(int rank, MPI_Win win) {
    return on_target(win, rank, [&](Window& window) { window.flush(rank, false); });
}

int MPI_Win_flush_local(int rank, MPI_Win win) {
    return on_target(win, rank, [&](Window& window) { window.flush(rank, true); });
}

int MPI_Win_flush_all(MPI_Win win) {
    return timed_call([&](Session& session) { session.window(win)->flush({}, false); });
}

int MPI_Win_flush_local_all(MPI_Win win) {
    return timed_call([&](Session& session) { session.window(win)->flush({}, true); });
}

// Programs call it as they watch their memory, so it lets the others catch up, as a test does.
int MPI_Win_sync(MPI_Win win) {
    return timed_call([&](Session& session) {
        session.window(win);
        session.rank.poll({[] { return false; }, [] { return ""; }});
    });
}
}

}  // namespace ouro::mpi
