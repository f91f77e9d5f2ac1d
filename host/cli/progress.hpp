#pragma once

#include <chrono>
#include <string_view>

namespace ouro {

/// One line on standard error that says how far long work has come. It appears only on a terminal, after a second.
class ProgressLine {
public:
    ProgressLine() = default;
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine() { erase(); }

    static bool has_terminal();
    /// True when it is time for the next `show`.
    [[nodiscard]] bool due() const;
    void show(std::string_view text);
    void erase();

private:
    using Clock = std::chrono::steady_clock;

    Clock::time_point next_ = has_terminal() ? Clock::now() + std::chrono::seconds(1) : Clock::time_point::max();
    bool shown_ = false;
};

}  // namespace ouro
