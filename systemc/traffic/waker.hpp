#pragma once

#include <cstddef>
#include <functional>
#include <queue>
#include <systemc>
#include <utility>
#include <vector>

#include "traffic/alarm.hpp"

namespace ouro {

/// Wakes the traffic cores when they have work. It stands in for a timed event per core and another per delivery,
/// which would make SystemC's queue of events, and so every cycle of the network, several times dearer.
class Waker : public sc_core::sc_module, private NicObserver {
public:
    static constexpr Cycle never = last_cycle + 1;

    SC_HAS_PROCESS(Waker);
    Waker(const sc_core::sc_module_name& name, TorusNetwork& network);

    /// Fires `due_event` in a cycle that is still to come. The earliest request for a node wins.
    void wake(Node node, Cycle cycle);
    void forget_requests();

    [[nodiscard]] const sc_core::sc_event& due_event(Node node) const { return sleepers_[number(node)].due; }
    /// Fires when the node has received enough to be worth clearing away.
    [[nodiscard]] const sc_core::sc_event& inbox_event(Node node) const { return sleepers_[number(node)].inbox; }

private:
    struct Sleeper {
        Cycle until = never;
        std::size_t unread_bytes = 0;
        sc_core::sc_event due;
        sc_core::sc_event inbox;
    };
    using Request = std::pair<Cycle, Node>;

    void wake_the_earliest();
    void message_delivered(Cycle cycle, const MessageRecord& message, Node destination) override;

    std::vector<Sleeper> sleepers_;
    std::priority_queue<Request, std::vector<Request>, std::greater<>> requests_;
    Alarm alarm_;
};

}  // namespace ouro
