// Starting and ending, and what a rank can ask about where it runs.
#include <cstdlib>

#include "mpi/api/call.hpp"

namespace ouro::mpi {

extern "C" {

int ouro_rank_init(int required, int* provided) {
    Rank& rank = *Rank::current();
    if (rank.library) fail_call(Entry("MPI_Init"), "it has called it before");
    auto session = std::make_unique<Session>(rank);
    session->thread_level = std::min(required, MPI_THREAD_FUNNELED);
    if (provided != nullptr) *provided = session->thread_level;
    rank.library = std::move(session);
    return MPI_SUCCESS;
}

// No barrier is needed: a rank's messages keep travelling after it has ended.
int MPI_Finalize() {
    return timed_call([&](Session& session) {
        session.wait_for_all(session.buffered_sends);
        session.wait_for_all(session.freed_sends);
        session.is_finalized = true;
    });
}

int MPI_Initialized(int* flag) {
    *flag = Rank::current()->library != nullptr;
    return MPI_SUCCESS;
}

int MPI_Finalized(int* flag) {
    *flag = Rank::current()->library && Rank::current()->library->is_finalized;
    return MPI_SUCCESS;
}

int MPI_Abort(MPI_Comm /*comm*/, int code) {
    Rank& rank = *Rank::current();
    // The other ranks get as far as they would have by now.
    rank.sleep(1);
    rank.fail("called MPI_Abort", rank.process().call_site(__builtin_return_address(0)),
              fmt::format("its code is {}", code), std::max(code & 0xff, 1));
}

int MPI_Query_thread(int* provided) {
    return local_call([&](Session& session) { *provided = session.thread_level; });
}

int MPI_Is_thread_main(int* flag) {
    *flag = 1;
    return MPI_SUCCESS;
}

int MPI_Get_version(int* version, int* subversion) {
    *version = MPI_VERSION;
    *subversion = MPI_SUBVERSION;
    return MPI_SUCCESS;
}

int MPI_Get_library_version(char* version, int* length) {
    copy_text(fmt::format("Ouro MPI on RTL {}", rtl_hash()), version, length, MPI_MAX_LIBRARY_VERSION_STRING);
    return MPI_SUCCESS;
}

int MPI_Get_processor_name(char* name, int* length) {
    copy_text(fmt::format("node-{}", number(Rank::current()->node())), name, length, MPI_MAX_PROCESSOR_NAME);
    return MPI_SUCCESS;
}

double MPI_Wtime() {
    Rank& rank = *Rank::current();
    return static_cast<double>(rank.read_clock()) / rank.machine().options.cycles_per_second();
}

double MPI_Wtick() {
    return 1 / Rank::current()->machine().options.cycles_per_second();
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

// The standard gives it no effect without a profiling library.
int MPI_Pcontrol(int /*level*/, ...) {
    return MPI_SUCCESS;
}
}

}  // namespace ouro::mpi
