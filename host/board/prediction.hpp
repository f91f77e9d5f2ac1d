#pragma once

#include <vector>

#include "board/board.hpp"
#include "nic/nic_observer.hpp"
#include "traffic/trace.hpp"

namespace ouro {

/// What the simulator, with the verilated endpoint at each node, makes of a trace.
struct Prediction {
    /// By source, in the order sent. A message that waits for others has the cycle in which the last of them arrived.
    std::vector<std::vector<BoardMessage>> messages;
    std::vector<std::vector<BoardDelivery>> deliveries;  ///< By destination, in the order of arrival.
    Cycle cycles = 0;                                    ///< Until the last delivery.
};

/// Once in a process, as SystemC demands. Throws BadInput for a trace that the board cannot hold.
Prediction predict(const BoardIdentity& board, const Trace& trace, NicObserver& observer);

}  // namespace ouro
