#include "cli/progress.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <iostream>
#include <utility>

namespace ouro {
namespace {

constexpr std::string_view clear_to_end_of_line = "\033[K";

}  // namespace

bool ProgressLine::has_terminal() {
    return isatty(STDERR_FILENO) != 0;
}

bool ProgressLine::due() const {
    return Clock::now() >= next_;
}

void ProgressLine::show(std::string_view text) {
    // The cursor goes back to the start, so that anything else that is printed overwrites the line.
    std::cerr << fmt::format("{}{}\r", text, clear_to_end_of_line);
    shown_ = true;
    next_ = Clock::now() + std::chrono::milliseconds(200);
}

void ProgressLine::erase() {
    if (std::exchange(shown_, false)) std::cerr << clear_to_end_of_line;
}

}  // namespace ouro
