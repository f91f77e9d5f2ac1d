#include "support/interruption.hpp"

#include <fmt/format.h>

#include <atomic>
#include <cstring>

namespace ouro {
namespace {

constexpr std::array interrupting_signals{SIGHUP, SIGINT, SIGTERM, SIGPIPE, SIGXCPU};

std::atomic<int> caught_signal;

}  // namespace

Interruptible::Interruptible() {
    for (const int signal : interrupting_signals) {
        sigaction(signal, nullptr, &earlier_[signal]);
        if (earlier_[signal].sa_handler != SIG_IGN) std::signal(signal, [](int caught) { caught_signal = caught; });
    }
}

Interruptible::~Interruptible() {
    for (const int signal : interrupting_signals) sigaction(signal, &earlier_[signal], nullptr);
}

std::optional<std::string> interruption() {
    if (caught_signal == 0) return std::nullopt;
    return fmt::format("the run was stopped by signal {} ({})", caught_signal.load(), strsignal(caught_signal));
}

void end_if_interrupted() {
    if (caught_signal != 0) raise(caught_signal);
}

}  // namespace ouro
