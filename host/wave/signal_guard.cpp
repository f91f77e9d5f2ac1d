#include "wave/signal_guard.hpp"

#include <semaphore.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <utility>

namespace ouro {
namespace {

sem_t rescuer_wakes;
std::atomic<int> caught_signal;
std::atomic<pid_t> guarded_process;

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
        die_of(caught_signal);
    });
    guarded_process = getpid();
    replace_handlers(SIG_DFL, on_fatal_signal);
}

SignalGuard::~SignalGuard() {
    replace_handlers(on_fatal_signal, SIG_DFL);
    guarded_process = 0;
    sem_post(&rescuer_wakes);
    rescuer_.join();
}

}  // namespace ouro
