#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <vector>

#include "board/descriptor.hpp"

namespace ouro {

/// A serial port at 1,000,000 baud, 8 bits, no parity. No call waits for long.
class SerialLine {
public:
    using Clock = std::chrono::steady_clock;
    static constexpr std::chrono::seconds patience{3};

    /// Throws BadInput.
    explicit SerialLine(const std::filesystem::path& device);

    [[nodiscard]] const std::string& name() const { return name_; }
    /// Both throw RunFailure if the port goes away.
    void write(std::span<const std::uint8_t> bytes);
    std::optional<std::uint8_t> read(Clock::time_point deadline);

private:
    bool wait_for(short event, Clock::time_point deadline) const;

    std::string name_;
    Descriptor port_;
    std::vector<std::uint8_t> unread_;
    std::size_t next_ = 0;
};

}  // namespace ouro
