#include "board/virtual_board.hpp"

#include "VerilatedBoard.h"
#include "fabric/verilated_context.hpp"

namespace ouro {
namespace {

/// The board behind a USB serial converter, which turns bytes into levels on its pins and back.
class WiredBoard {
public:
    WiredBoard() {
        rtl_.rst_i = 1;
        hold_line(true);
        rtl_.rst_i = 0;
    }

    /// Runs for the time that one byte takes.
    void run(const PseudoTerminal& terminal) {
        terminal.exchange(to_board_, from_board_);
        unsigned levels = ~0U;
        if (!to_board_.empty()) {
            levels = (0x100U | to_board_.front()) << 1;
            to_board_.pop_front();
        }
        for (int bit = 0; bit < bits_per_byte; ++bit) hold_line((levels >> bit & 1U) != 0);
    }

private:
    static constexpr int bits_per_byte = 10;
    static constexpr int cycles_per_bit = OURO_CYCLES_PER_BIT;

    void hold_line(bool level) {
        rtl_.uart_rx_i = static_cast<CData>(level);
        for (int cycle = 0; cycle < cycles_per_bit; ++cycle) {
            rtl_.clk_i = 0;
            rtl_.eval();
            rtl_.clk_i = 1;
            rtl_.eval();
            listen(rtl_.uart_tx_o != 0);
        }
    }

    /// Samples the middle of each bit.
    void listen(bool level) {
        if (cycles_into_byte_ == 0 && level) return;
        const int bit = cycles_into_byte_ / cycles_per_bit;
        if (cycles_into_byte_++ % cycles_per_bit != cycles_per_bit / 2) return;
        if (bit < bits_per_byte - 1) {
            heard_ = static_cast<std::uint8_t>(heard_ >> 1 | (level ? 0x80 : 0));
            return;
        }
        if (level) from_board_.push_back(heard_);
        cycles_into_byte_ = 0;
    }

    SerialContext context_;
    VerilatedBoard rtl_{&context_};
    std::deque<std::uint8_t> to_board_;
    std::deque<std::uint8_t> from_board_;
    int cycles_into_byte_ = 0;
    std::uint8_t heard_ = 0;
};

}  // namespace

VirtualBoard::VirtualBoard()
    : thread_([this](const std::stop_token& stop) {
          WiredBoard board;
          while (!stop.stop_requested()) board.run(terminal_);
      }) {}

}  // namespace ouro
