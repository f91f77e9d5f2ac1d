#pragma once

#include <cstdint>
#include <vector>

#include "board/board.hpp"
#include "traffic/trace.hpp"

namespace ouro {

struct PredictedDelivery {
    BoardDelivery delivery;
    std::uint64_t message;  ///< Its place in the trace.
    Cycle created;
};

/// What the simulator, with the verilated endpoint at each node, makes of a trace.
struct Prediction {
    /// By source, in the order sent. A message that waits for others has the cycle in which the last of them arrived.
    std::vector<std::vector<BoardMessage>> messages;
    std::vector<std::vector<PredictedDelivery>> deliveries;  ///< By destination, in the order of arrival.
    Cycle cycles = 0;                                        ///< Until the last delivery.
};

/// Once in a process, as SystemC demands. Throws BadInput for a trace that the board cannot hold.
Prediction predict(const BoardIdentity& board, const Trace& trace);

}  // namespace ouro
