#include "wave/signal_guard.hpp"

#include <semaphore.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <utility>

namespace ouro {
namespace {

sem_t rescuer_wakes;
std::atomic<int> caught_signal;
std::atomic<pid_t> guarded_process;

constexpr int exiting = -1;  ///< In place of a signal.
/// A thread that has crashed may hold a lock that the rescue needs, so it does not wait for ever.
constexpr unsigned seconds_for_rescue = 10;

void die_of(int signal) {
    std::signal(signal, SIG_DFL);
    kill(getpid(), signal);
}

void on_fatal_signal(int signal) {
    // A forked child has this handler, but no rescuer.
    if (getpid() != guarded_process) return die_of(signal);
    int none = 0;
    caught_signal.compare_exchange_strong(none, signal);
    sem_post(&rescuer_wakes);
    if (signal != SIGABRT && signal != SIGSEGV) return;
    sleep(seconds_for_rescue);
    die_of(signal);
}

void on_quick_exit() {
    if (getpid() != guarded_process) return;
    caught_signal = exiting;
    sem_post(&rescuer_wakes);
    for (unsigned waited = 0; waited < 100 * seconds_for_rescue && caught_signal != 0; ++waited) usleep(10'000);
}

/// Signals that are ignored, as under nohup, or that have a handler of their own are left so.
void replace_handlers(void (*old_handler)(int), void (*new_handler)(int)) {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE, SIGXCPU, SIGABRT, SIGSEGV}) {
        struct sigaction action {};
        sigaction(signal, nullptr, &action);
        if (action.sa_handler != old_handler) continue;
        action.sa_handler = new_handler;
        action.sa_flags = SA_RESTART;
        sigaction(signal, &action, nullptr);
    }
}

}  // namespace

SignalGuard::SignalGuard(std::function<void()> rescue) {
    sem_init(&rescuer_wakes, 0, 0);
    rescuer_ = std::thread([action = std::move(rescue)] {
        while (sem_wait(&rescuer_wakes) != 0) continue;
        if (caught_signal == 0) return;
        action();
        if (const int signal = caught_signal.exchange(0); signal != exiting) die_of(signal);
    });
    guarded_process = getpid();
    std::at_quick_exit(on_quick_exit);
    replace_handlers(SIG_DFL, on_fatal_signal);
}

SignalGuard::~SignalGuard() {
    replace_handlers(on_fatal_signal, SIG_DFL);
    guarded_process = 0;
    sem_post(&rescuer_wakes);
    rescuer_.join();
}

}  // namespace ouro
