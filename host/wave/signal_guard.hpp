#pragma once

#include <functional>
#include <thread>

namespace ouro {

/// While it lives, a signal that would end the process first runs `rescue`, and then ends it as before.
///
/// `rescue` runs on a thread of its own, so it works whatever the simulation is doing, and may do
/// what a signal handler must not. A process has one guard at a time.
class SignalGuard {
public:
    explicit SignalGuard(std::function<void()> rescue);
    SignalGuard(const SignalGuard&) = delete;
    SignalGuard& operator=(const SignalGuard&) = delete;
    ~SignalGuard();

private:
    std::thread rescuer_;
};

}  // namespace ouro
