#pragma once

#include <array>
#include <csignal>
#include <optional>
#include <string>

namespace ouro {

/// While it lives, a signal that would end the process, such as Ctrl-C's, only makes the run fail, so that what the run
/// has recorded can be kept. One that is ignored, as under nohup, stays so.
class Interruptible {
public:
    Interruptible();
    Interruptible(const Interruptible&) = delete;
    Interruptible& operator=(const Interruptible&) = delete;
    ~Interruptible();

private:
    std::array<struct sigaction, NSIG> earlier_{};
};

/// Why the run must fail now, if such a signal has come. Whatever may take long asks now and then.
std::optional<std::string> interruption();

/// Ends the process by that signal, if there was one.
void end_if_interrupted();

}  // namespace ouro
