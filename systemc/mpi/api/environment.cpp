// Starting and ending, and what a rank can ask about where it runs.
#include <cstdlib>

#include "mpi/api/call.hpp"
#include "mpi/process/startup.hpp"

namespace ouro::mpi {
namespace {

int initialize(int required, int& provided, const Entry& entry = Entry()) {
    Rank& rank = calling_rank(entry);
    if (Session::current != nullptr) fail_call(entry, "it has called it before");
    const Rank::Service service(rank);
    rank.initialize();
    Session::current = new Session(rank);
    provided = Session::current->thread_level = std::min(required, MPI_THREAD_FUNNELED);
    return MPI_SUCCESS;
}

}  // namespace

extern "C" {

int MPI_Init(int* /*argc*/, char*** /*argv*/) {
    int provided = 0;
    return initialize(MPI_THREAD_SINGLE, provided);
}

int MPI_Init_thread(int* /*argc*/, char*** /*argv*/, int required, int* provided) {
    int unwanted = 0;
    return initialize(required, provided != nullptr ? *provided : unwanted);
}

int MPI_Finalize() {
    return timed_call([&](Session& session) {
        session.wait_for_all(session.buffered_sends);
        session.wait_for_all(session.freed_sends);
        session.rank.finalize();
        session.is_finalized = true;
    });
}

int MPI_Initialized(int* flag) {
    *flag = Session::current != nullptr;
    return MPI_SUCCESS;
}

int MPI_Finalized(int* flag) {
    *flag = Session::current != nullptr && Session::current->is_finalized;
    return MPI_SUCCESS;
}

int MPI_Abort(MPI_Comm /*comm*/, int code) {
    Rank& rank = joined_rank("MPI_Abort");
    // The other ranks get as far as they would have by now.
    if (rank.is_own_thread()) rank.sleep(1);
    rank.fail("called MPI_Abort", fmt::format("its code is {}", code), std::max(code & 0xff, 1));
}

int MPI_Query_thread(int* provided) {
    return local_call([&](Session& session) { *provided = session.thread_level; });
}

int MPI_Is_thread_main(int* flag) {
    *flag = joined_rank("MPI_Is_thread_main").is_own_thread();
    return MPI_SUCCESS;
}

int MPI_Get_version(int* version, int* subversion) {
    *version = MPI_VERSION;
    *subversion = MPI_SUBVERSION;
    return MPI_SUCCESS;
}

int MPI_Get_library_version(char* version, int* length) {
    const Rank* rank = Rank::current();
    copy_text(rank == nullptr ? "Ouro MPI" : fmt::format("Ouro MPI on RTL {}", rank->settings().rtl_hash.data()),
              version, length, MPI_MAX_LIBRARY_VERSION_STRING);
    return MPI_SUCCESS;
}

int MPI_Get_processor_name(char* name, int* length) {
    copy_text(fmt::format("node-{}", number(joined_rank("MPI_Get_processor_name").node())), name, length,
              MPI_MAX_PROCESSOR_NAME);
    return MPI_SUCCESS;
}

double MPI_Wtime() {
    Rank& rank = joined_rank("MPI_Wtime");
    return static_cast<double>(rank.read_clock()) / rank.cycles_per_second();
}

double MPI_Wtick() {
    return 1 / joined_rank("MPI_Wtick").cycles_per_second();
}

int MPI_Alloc_mem(MPI_Aint size, MPI_Info /*info*/, void* address) {
    return local_call([&](Session& /*session*/) {
        void* memory = std::malloc(checked_count(size));
        require(memory != nullptr, MPI_ERR_NO_MEM, "there is no room for {} bytes", size);
        *static_cast<void**>(address) = memory;
    });
}

int MPI_Free_mem(void* memory) {
    std::free(memory);
    return MPI_SUCCESS;
}

int MPI_Pcontrol(int level, ...) {
    // Level 2 asks a profiler to flush its buffers, and leaves it on or off.
    if (level != 2) calling_rank(Entry()).set_phase(level != 0);
    return MPI_SUCCESS;
}
}

}  // namespace ouro::mpi
