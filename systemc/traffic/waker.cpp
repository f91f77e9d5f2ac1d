#include "traffic/waker.hpp"

namespace ouro {

Waker::Waker(const sc_core::sc_module_name& name, TorusNetwork& network)
    : sc_module(name), sleepers_(network.torus().node_count()), alarm_(network) {
    SC_METHOD(wake_the_earliest);
    sensitive << alarm_.event();
    dont_initialize();
}

void Waker::wake(Node node, Cycle cycle) {
    Sleeper& sleeper = sleepers_[number(node)];
    if (cycle >= sleeper.until) return;
    sleeper.until = cycle;
    if (requests_.empty() || cycle < requests_.top().first) alarm_.set(cycle);
    requests_.emplace(cycle, node);
}

void Waker::forget_requests() {
    requests_ = {};
    for (Sleeper& sleeper : sleepers_) sleeper.until = never;
    alarm_.cancel();
}

void Waker::wake_the_earliest() {
    if (requests_.empty()) return;
    const Cycle now = requests_.top().first;
    for (; !requests_.empty() && requests_.top().first == now; requests_.pop()) {
        Sleeper& sleeper = sleepers_[number(requests_.top().second)];
        if (sleeper.until != now) continue;
        sleeper.until = never;
        sleeper.due.notify();
    }
    if (!requests_.empty()) alarm_.set(requests_.top().first);
}

}  // namespace ouro
