#pragma once

#include <exception>
#include <vector>

#include "nic/nic.hpp"
#include "nic/pieces.hpp"
#include "nic/sender.hpp"
#include "support/fifo.hpp"

namespace ouro {

class AxisNic;
class NodeNic;

/// What a NIC needs of the process that clocks it.
class NicClock {
public:
    virtual ~NicClock() = default;
    [[nodiscard]] virtual Cycle now() const = 0;
    /// Has `nic.step` called in every cycle from this one, until it returns false.
    virtual void wake(NodeNic& nic) = 0;
    virtual void wake(AxisNic& nic) = 0;
    /// Ends the run.
    virtual void fail(std::exception_ptr cause) = 0;
    /// From within a step: notifies at the start of the next cycle, when cores act.
    virtual void notify_next_cycle(sc_core::sc_event& event) const = 0;
};

/// An event that is notified only once somebody has asked for it. Many cores never do, and notifying takes time.
class OnDemandEvent {
public:
    [[nodiscard]] const sc_core::sc_event& event() const {
        is_wanted_ = true;
        return event_;
    }
    void notify_next_cycle(const NicClock& clock) {
        if (is_wanted_) clock.notify_next_cycle(event_);
    }

private:
    mutable bool is_wanted_ = false;
    sc_core::sc_event event_;
};

/// Throws unless `message` keeps the rules of `Nic::send`.
void check_sendable(const Nic& nic, const Torus& torus, const Message& message);

/// One node's NIC. It reassembles every VC of every tap on its own, so no packet waits for another to finish.
class NodeNic final : public Nic {
public:
    NodeNic(const NicContext& context, NicClock& clock, Node node);

    [[nodiscard]] Node node() const override { return node_; }
    [[nodiscard]] bool can_send() const override { return sender_.has_room(); }
    Ticket send(const Message& message) override;
    [[nodiscard]] bool is_free(Ticket ticket) const override { return sender_.is_free(ticket); }
    [[nodiscard]] const sc_core::sc_event& sent_event() const override { return sent_.event(); }
    std::optional<Delivery> receive() override;
    [[nodiscard]] const sc_core::sc_event& received_event() const override { return received_.event(); }

    /// Takes a flit from the router, before this cycle's `step`.
    void accept(Cycle cycle, const TappedFlit& tapped);
    /// Returns whether there is work for the next cycle.
    bool step(Cycle cycle);

private:
    void stay_awake();
    void reassemble(Cycle cycle, const TappedFlit& tapped);
    void take(Cycle cycle, std::optional<Packet> packet);

    const NicContext& context_;
    NicClock& clock_;
    Node node_;
    bool is_awake_ = false;
    bool taps_are_ready_ = true;
    Sender sender_;
    Fifo<TappedFlit> skid_;  ///< With one port: flits that arrived together, or before the taps could be stopped.
    std::vector<PacketReader> readers_;
    Pieces pieces_;
    Fifo<Delivery> deliveries_;
    OnDemandEvent sent_;
    OnDemandEvent received_;
};

}  // namespace ouro
