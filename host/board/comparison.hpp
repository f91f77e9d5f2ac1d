#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "board/prediction.hpp"

namespace ouro {

/// Throws BadInput unless this build simulates what the board holds, and that is `wanted`, if given.
void check_bitstream(const BoardIdentity& board, const std::optional<Torus>& wanted);

/// What came of a run on the board.
struct Comparison {
    std::uint64_t messages = 0;
    std::uint64_t deliveries = 0;
    Cycle cycles = 0;                       ///< Until the last delivery.
    std::optional<std::string> difference;  ///< The earliest from the simulation.
};

/// Starts a board that has its messages, waits until the predicted end has passed, and reads its logs.
Comparison run_and_compare(Board& board, const Prediction& prediction, const std::function<void(Cycle)>& progress);

}  // namespace ouro
