#pragma once

#include <filesystem>
#include <thread>

#include "board/pseudo_terminal.hpp"

namespace ouro {

/// The verilated `ouro_board`, running in a thread of its own, with its UART pins wired to a pseudo-terminal.
class VirtualBoard {
public:
    VirtualBoard();

    [[nodiscard]] const std::filesystem::path& device() const { return terminal_.device(); }

private:
    PseudoTerminal terminal_;
    std::jthread thread_;
};

}  // namespace ouro
