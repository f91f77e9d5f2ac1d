#pragma once

#include <cstdint>
#include <memory>
#include <systemc>
#include <tuple>
#include <vector>

#include "nic/torus_network.hpp"
#include "traffic/payloads.hpp"
#include "traffic/trace.hpp"
#include "traffic/waker.hpp"

namespace ouro {

/// A core at every node that sends its messages of a trace: by creation, and in the trace's order within a cycle.
/// A message is named by its index. The trace has no circular wait, and outlives this.
class TracePlayer : public sc_core::sc_module {
public:
    TracePlayer(const sc_core::sc_module_name& name, TorusNetwork& network, const Trace& trace, std::uint64_t seed);
    ~TracePlayer() override;

private:
    class Core;

    /// What has happened to which message, and for a reception where.
    using Event = std::tuple<MessageIndex, Wait::Until, Node>;
    struct Waiter {
        Event event;
        MessageIndex message;
        Cycle delay;
    };
    struct Progress {
        Cycle earliest;
        std::uint32_t waits_left;
        std::uint32_t copies_left = 0;
    };

    void release(MessageIndex index);
    void note(const Event& event);
    void receive(MessageIndex index, Node node);

    TorusNetwork& network_;
    const Trace& trace_;
    Payloads payloads_;
    std::vector<Waiter> waiters_;     ///< Sorted by event.
    std::vector<Progress> progress_;  ///< By message.
    Waker waker_{"waker", network_};
    std::vector<std::unique_ptr<Core>> cores_;
};

}  // namespace ouro
