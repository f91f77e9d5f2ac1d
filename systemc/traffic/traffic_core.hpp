#pragma once

#include <systemc>

#include "nic/torus_network.hpp"
#include "traffic/waker.hpp"

namespace ouro {

/// A core that sends each message at its cycle, or as soon after as the NIC takes it. It sleeps in between.
class TrafficCore : public sc_core::sc_module {
public:
    SC_HAS_PROCESS(TrafficCore);
    TrafficCore(const sc_core::sc_module_name& name, TorusNetwork& network, Waker& waker, Node node);

protected:
    /// When the next message is created, or `never`. If that comes forward, the core must be woken.
    [[nodiscard]] virtual Cycle next_due() const = 0;
    virtual void send_next(Nic& nic) = 0;
    /// What the core does whenever it is woken.
    virtual void send_what_is_due();

    [[nodiscard]] Node node() const { return node_; }
    [[nodiscard]] Cycle now() const { return network_.now(); }
    void wake_at(Cycle cycle) { waker_.wake(node_, cycle); }

private:
    TorusNetwork& network_;
    Waker& waker_;
    Nic& nic_;
    Node node_;
};

}  // namespace ouro
