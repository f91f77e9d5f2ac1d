#pragma once

#include <cstdint>
#include <memory>
#include <systemc>
#include <utility>
#include <vector>

#include "nic/torus_network.hpp"
#include "traffic/payloads.hpp"
#include "traffic/trace.hpp"
#include "traffic/waker.hpp"

namespace ouro {

/// A core at every node that sends its messages of a trace: by creation, and in the trace's order within a cycle.
/// A message is named by its index. The trace has no circular wait, and outlives this.
class TracePlayer : public sc_core::sc_module, private NicObserver {
public:
    TracePlayer(const sc_core::sc_module_name& name, TorusNetwork& network, const Trace& trace, std::uint64_t seed);
    ~TracePlayer() override;

    [[nodiscard]] Cycle last_arrival() const { return last_arrival_; }

private:
    class Core;

    void release(MessageIndex index, Cycle earliest);
    void message_finished(Cycle cycle, const MessageRecord& message) override;

    TorusNetwork& network_;
    const Trace& trace_;
    Payloads payloads_;
    std::vector<std::pair<MessageIndex, MessageIndex>> waits_;  ///< The awaited and the waiting, sorted.
    std::vector<std::size_t> still_awaited_;                    ///< By message.
    Waker waker_{"waker", network_};
    std::vector<std::unique_ptr<Core>> cores_;
    Cycle last_arrival_ = 0;
};

}  // namespace ouro
