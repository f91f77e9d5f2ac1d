#include "traffic/traffic_core.hpp"

namespace ouro {

TrafficCore::TrafficCore(const sc_core::sc_module_name& name, TorusNetwork& network, Waker& waker, Node node)
    : sc_module(name), network_(network), waker_(waker), nic_(network.nic(node)), node_(node) {
    SC_METHOD(send_what_is_due);
    sensitive << waker.due_event(node);

    SC_METHOD(discard_deliveries);
    sensitive << waker.inbox_event(node);
    dont_initialize();
}

void TrafficCore::send_what_is_due() {
    const Cycle now = network_.now();
    Cycle due = next_due();
    for (; due <= now && nic_.can_send(); due = next_due()) send_next(nic_);
    if (due <= now) {
        next_trigger(nic_.sent_event());
    } else {
        wake_at(due);
    }
}

void TrafficCore::discard_deliveries() {
    while (nic_.receive()) {
    }
}

}  // namespace ouro
