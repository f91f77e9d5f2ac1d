#pragma once

#include <cstdint>
#include <deque>
#include <filesystem>

#include "board/descriptor.hpp"

namespace ouro {

/// The far end of what a host opens as a serial port. No call waits.
class PseudoTerminal {
public:
    /// Throws RunFailure.
    PseudoTerminal();

    [[nodiscard]] const std::filesystem::path& device() const { return device_; }
    /// Adds what the host has written to `incoming`, and sends it as much of `outgoing` as it has room for.
    void exchange(std::deque<std::uint8_t>& incoming, std::deque<std::uint8_t>& outgoing) const;

private:
    Descriptor far_end_;
    std::filesystem::path device_;
    Descriptor kept_open_;  ///< So that hosts can come and go.
};

}  // namespace ouro
