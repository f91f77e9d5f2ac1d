#include "traffic/traffic_core.hpp"

namespace ouro {

TrafficCore::TrafficCore(const sc_core::sc_module_name& name, TorusNetwork& network, Waker& waker, Node node)
    : sc_module(name), network_(network), waker_(waker), nic_(network.nic(node)), node_(node) {
    SC_METHOD(send_what_is_due);
    sensitive << waker.due_event(node);
}

void TrafficCore::send_what_is_due() {
    const Cycle cycle = now();
    Cycle due = next_due();
    for (; due <= cycle && nic_.can_send(); due = next_due()) send_next(nic_);
    if (due <= cycle) {
        next_trigger(nic_.sent_event());
    } else {
        wake_at(due);
    }
}

}  // namespace ouro
