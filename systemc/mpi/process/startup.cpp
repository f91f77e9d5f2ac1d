// How a process becomes a rank, and the ways in which the system calls on it afterwards.
#include "mpi/process/startup.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/auxv.h>
#include <sys/prctl.h>
#include <sys/resource.h>

#include <bit>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <filesystem>

#include "mpi/process/host_clock.hpp"

extern "C" {
__attribute__((visibility("hidden"))) bool ouro_is_only_preloaded = false;
}

namespace ouro::mpi {
namespace {

bool has_joined = false;
std::array<std::int64_t, 2> joined_at{};
const std::byte* stack_top = nullptr;

bool overflows_stack(const void* address) {
    constexpr std::ptrdiff_t margin = 1 << 20;
    rlimit limit{};
    getrlimit(RLIMIT_STACK, &limit);
    const std::ptrdiff_t depth = stack_top - static_cast<const std::byte*>(address);
    return depth > 0 && static_cast<rlim_t>(std::max<std::ptrdiff_t>(depth - margin, 0)) < limit.rlim_cur;
}

void on_crash(int signal, siginfo_t* info, void* /*context*/) {
    if (Rank* rank = Rank::current())
        rank->crash(signal, signal == SIGSEGV && info->si_code > 0 && overflows_stack(info->si_addr));
    std::raise(signal);
}

void on_timer_signal(int /*signal*/, siginfo_t* /*info*/, void* context) {
    const mcontext_t& registers = static_cast<const ucontext_t*>(context)->uc_mcontext;
#ifdef __x86_64__
    const auto place = registers.gregs[REG_RIP];
#else
    const auto place = registers.pc;
#endif
    if (Rank* rank = Rank::current()) rank->on_timer(std::bit_cast<const void*>(place));
}

/// A handler that is there already, such as a sanitizer's, stays.
void handle(int signal, void (*handler)(int, siginfo_t*, void*), unsigned flags) {
    struct sigaction action {};
    sigaction(signal, nullptr, &action);
    if (action.sa_handler != SIG_DFL) return;
    action.sa_sigaction = handler;
    action.sa_flags = static_cast<int>(SA_SIGINFO | flags);
    sigaction(signal, &action, nullptr);
}

void catch_crashes() {
    static std::array<std::byte, 1 << 17> memory;
    stack_t stack{};
    sigaltstack(nullptr, &stack);
    if ((stack.ss_flags & SS_DISABLE) != 0) sigaltstack(&(stack = {memory.data(), 0, memory.size()}), nullptr);
    for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP}) {
        handle(signal, on_crash, SA_ONSTACK | SA_RESETHAND | SA_NODEFER);
    }
}

/// False if no `ouro mpirun` has left a socket for this process.
bool join_run() {
    const char* variable = std::getenv(socket_variable);
    if (variable == nullptr) return false;
    const int socket = std::atoi(variable);
    unsetenv(socket_variable);
    if (fcntl(socket, F_SETFD, FD_CLOEXEC) != 0) return false;
    // A script may stand between the simulator and this process.
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    has_joined = true;
    stack_top = static_cast<const std::byte*>(__builtin_frame_address(0));
    std::fflush(stdout);
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    catch_crashes();
    pthread_atfork(nullptr, nullptr, Rank::leave_in_child);
    // It runs after all exit handlers that are registered later.
    on_exit([](int code, void*) { Rank::current() != nullptr ? Rank::current()->exit(code) : void(); }, nullptr);
    handle(timer_signal, on_timer_signal, SA_RESTART);
    Rank::join(socket);
    if (dlsym(RTLD_DEFAULT, "ompi_mpi_comm_world") != nullptr) {
        Rank::current()->fail("was built for Open MPI", "rebuild it with ouro-mpicc or with MPICH's mpicc", 2);
    }
    return true;
}

/// False if the library is only preloaded, into a shell or an interpreter.
bool is_linked() {
    for (const link_map* file = _r_debug.r_map; file != nullptr; file = file->l_next) {
        const char* texts = nullptr;
        for (const auto* entry = file->l_ld; entry != nullptr && entry->d_tag != DT_NULL; ++entry) {
            if (entry->d_tag == DT_STRTAB) texts = std::bit_cast<const char*>(entry->d_un.d_ptr);
        }
        for (const auto* entry = file->l_ld; entry != nullptr && entry->d_tag != DT_NULL; ++entry) {
            const std::string_view name = entry->d_tag == DT_NEEDED ? texts + entry->d_un.d_val : "";
            if (name.starts_with("libmpich.so") || name.starts_with("libmpi.so")) return true;
        }
    }
    return false;
}

/// Makes a program that is started by itself run as one rank of `ouro mpirun`.
[[noreturn]] void relaunch(int argc, char** argv) {
    Dl_info library{};
    dladdr(&has_joined, &library);
    std::error_code ignored;
    const auto ouro = std::filesystem::canonical(library.dli_fname, ignored).parent_path() / "../../../bin/ouro";
    std::vector<const char*> words{ouro.c_str(), "mpirun", "--quiet",
                                   "-n",         "1",      std::bit_cast<const char*>(getauxval(AT_EXECFN))};
    words.insert(words.end(), argv + 1, argv + argc + 1);
    execv(ouro.c_str(), const_cast<char* const*>(words.data()));
    std::fprintf(stderr, "%s: cannot start %s: %s\n", argv[0], ouro.c_str(), std::strerror(errno));
    _exit(2);
}

__attribute__((constructor)) void start_up(int argc, char** argv) {
    ouro_is_only_preloaded = !is_linked();
    if (ouro_is_only_preloaded || join_run()) return;
    // An interpreter that has loaded the library by itself is too far on to start again.
    if (dlsym(dlopen(nullptr, RTLD_LAZY), "ouro_tick") != nullptr) relaunch(argc, argv);
}

}  // namespace

Rank& joined_rank(std::string_view function) {
    if (Rank::current() != nullptr) return *Rank::current();
    if (!has_joined) joined_at = {host_nanoseconds(CLOCK_MONOTONIC), host_nanoseconds(CLOCK_REALTIME)};
    if (!has_joined && join_run()) return *Rank::current();
    std::fprintf(stderr, "ouro: %.*s was called %s\n", static_cast<int>(function.size()), function.data(),
                 has_joined ? "by a child of a rank; only the rank itself may call MPI"
                            : "outside a run; start the program with ouro mpirun");
    _exit(2);
}

std::int64_t host_time_at_joining(bool is_calendar) {
    return joined_at[is_calendar ? 1 : 0];
}

}  // namespace ouro::mpi
