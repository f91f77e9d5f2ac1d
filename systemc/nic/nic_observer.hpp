#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "fabric/channel.hpp"
#include "support/cycle.hpp"
#include "topology/plan.hpp"

namespace ouro {

/// What is known of a message outside the network. None of it travels in flits.
struct MessageRecord {
    std::uint64_t id;    ///< Counts the run's messages from 0, in the order that NICs took them.
    std::uint64_t name;  ///< The sender's own number for it.
    Node source;
    std::span<const Node> destinations;  ///< By number, without repeats. More than one makes a multicast.
    std::size_t bytes;
    Cycle created;
    Cycle injected;            ///< When its first flit left the NIC; `created` until then.
    int hops;                  ///< Links on the routes of the packets sent for it so far.
    std::optional<Plan> plan;  ///< The message's own, if it has one.
};

/// A packet whose first flit a NIC has handed to its router.
struct PacketRecord {
    Link first_hop;
    std::optional<Network> network;      ///< None for a unicast.
    std::span<const Node> destinations;  ///< In the order that it visits them.
};

/// Sees every message come and go. Changes nothing. The records last only as long as the call.
class NicObserver {
public:
    virtual ~NicObserver() = default;
    virtual void message_created(const MessageRecord& /*message*/) {}
    /// Packets that leave through the same port of a node do so in the order of these calls.
    virtual void packet_injected(Cycle /*cycle*/, const MessageRecord& /*message*/, const PacketRecord& /*packet*/) {}
    /// Such a packet belongs to no message: it tells a multicast's source that a packet has ended.
    virtual void acknowledgement_injected(Cycle /*cycle*/, Link /*first_hop*/) {}
    /// One copy has arrived, and was checked. `cycle` is the first in which the core can receive it.
    virtual void message_delivered(Cycle /*cycle*/, const MessageRecord& /*message*/, Node /*destination*/) {}
    /// Follows the last copy's `message_delivered`.
    virtual void message_finished(Cycle /*cycle*/, const MessageRecord& /*message*/) {}
};

}  // namespace ouro
