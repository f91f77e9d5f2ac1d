#include "mpi/runtime/crash_handler.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <cstring>

#include "mpi/runtime/machine.hpp"

namespace ouro::mpi {
namespace {

constexpr std::array crash_signals{SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP};

void on_crash(int signal, siginfo_t* info, void* /*context*/) {
    static bool is_reporting = false;
    Rank* rank = Rank::current();
    if (rank == nullptr || Process::is_forked()) {
        std::signal(signal, SIG_DFL);
        std::raise(signal);
        return;
    }
    // The full report needs the heap, which the crash may have spoilt.
    if (std::exchange(is_reporting, true)) {
        dprintf(STDERR_FILENO, "ouro: rank %d crashed, and has overwritten the simulator's memory\n", rank->number());
        _exit(1);
    }
    rank->machine().flush_output();
    std::string why = strsignal(signal);
    if (signal == SIGSEGV && rank->overflows_stack(info->si_addr)) {
        why = fmt::format("stack overflow; it has {} MiB, and --stack-mib gives it more",
                          rank->machine().options.stack_mib);
    }
    dprintf(STDERR_FILENO, "ouro: %s\n", rank->failure_text("crashed", rank->process().innermost_site(), why).c_str());
    if (const auto& advice = rank->machine().options.advice_on_crash) {
        dprintf(STDERR_FILENO, "%s", advice(rank->number()).c_str());
    }
    std::quick_exit(1);
}

}  // namespace

CrashHandler::CrashHandler() : stack_(1 << 19) {
    const stack_t stack{.ss_sp = stack_.data(), .ss_size = stack_.size()};
    sigaltstack(&stack, nullptr);
    struct sigaction action {};
    action.sa_sigaction = on_crash;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
    for (const int signal : crash_signals) sigaction(signal, &action, nullptr);
}

CrashHandler::~CrashHandler() {
    for (const int signal : crash_signals) std::signal(signal, SIG_DFL);
    const stack_t none{.ss_flags = SS_DISABLE};
    sigaltstack(&none, nullptr);
}

}  // namespace ouro::mpi
