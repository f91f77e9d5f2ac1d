#pragma once

#include <functional>
#include <queue>
#include <systemc>
#include <utility>
#include <vector>

#include "traffic/alarm.hpp"
#include "traffic/demand.hpp"

namespace ouro {

/// Wakes the traffic cores when they have work. It stands in for a timed event per core, which would make SystemC's
/// queue of events, and so every cycle of the network, several times dearer.
class Waker : public sc_core::sc_module {
public:
    SC_HAS_PROCESS(Waker);
    Waker(const sc_core::sc_module_name& name, TorusNetwork& network);

    /// Fires `due_event` in a cycle that is still to come. The earliest request for a node wins.
    void wake(Node node, Cycle cycle);
    void forget_requests();

    [[nodiscard]] const sc_core::sc_event& due_event(Node node) const { return sleepers_[number(node)].due; }

private:
    struct Sleeper {
        Cycle until = never;
        sc_core::sc_event due;
    };
    using Request = std::pair<Cycle, Node>;

    void wake_the_earliest();

    std::vector<Sleeper> sleepers_;
    std::priority_queue<Request, std::vector<Request>, std::greater<>> requests_;
    Alarm alarm_;
};

}  // namespace ouro
