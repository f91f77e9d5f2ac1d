#pragma once

#include <cstdint>
#include <vector>

#include "support/fifo.hpp"
#include "traffic/generator.hpp"
#include "traffic/inbox.hpp"

namespace ouro {

/// Sends requests, and answers those of others. A request holds one of its source's slots until every destination has
/// replied. While no slot is free the timetable stands still, so no backlog builds up.
class ClosedLoopCore final : public Generator {
public:
    ClosedLoopCore(const sc_core::sc_module_name& name, SyntheticTraffic& traffic, Node node);

    [[nodiscard]] Created created() const override;

private:
    struct Request {
        Cycle created = 0;
        std::size_t replies_missing = 0;
    };
    struct FreeSlot {
        Cycle since;
        int slot;
    };
    struct Reply {
        Cycle created;
        Node requester;
        int slot;
    };

    [[nodiscard]] Cycle next_request() const;
    [[nodiscard]] Cycle next_reply() const { return replies_.empty() ? never : replies_.front().created; }
    [[nodiscard]] Cycle next_due() const override;
    void send_next(Nic& nic) override;
    void send(Nic& nic, const Message& message, std::uint64_t tag);
    void receive(std::uint64_t tag);

    ClosedLoop loop_;
    Inbox inbox_;
    std::vector<Request> requests_;  ///< By slot.
    Fifo<FreeSlot> free_slots_;
    Fifo<Reply> replies_;
    Cycle paused_ = 0;  ///< How far the timetable has fallen behind the clock.
};

}  // namespace ouro
