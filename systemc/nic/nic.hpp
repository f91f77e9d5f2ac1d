#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <systemc>
#include <vector>

#include "support/cycle.hpp"
#include "topology/plan.hpp"

namespace ouro {

struct Message {
    /// One node makes a unicast. Repeats are dropped; the sender may be among them.
    std::span<const Node> destinations;
    /// Any length, none included. The NIC reads them in place, until `is_free`.
    std::span<const std::byte> bytes;
    /// In place of the network's own plan.
    std::optional<Plan> plan;
    /// For observers, if the message has waited in the core: when it was created.
    std::optional<Cycle> created;
    /// For observers: the sender's own number for it.
    std::uint64_t name = 0;
};

struct Delivery {
    Node source;
    std::vector<std::byte> bytes;
};

/// Stands for a message that a NIC has taken.
enum class Ticket : std::uint64_t {};

/// A core's way into the network.
///
/// Each message arrives once and whole. Unicasts between two nodes arrive in order, as do multicasts with the same
/// source, destinations and plan; nothing else is ordered. The NIC takes in whatever arrives, whatever its core does.
class Nic : public virtual sc_core::sc_interface {
public:
    [[nodiscard]] virtual Node node() const = 0;

    /// False while the send queue is full.
    [[nodiscard]] virtual bool can_send() const = 0;
    /// Needs `can_send` and at least one destination. The first flit can leave in the current cycle.
    virtual Ticket send(const Message& message) = 0;
    /// True once the NIC has read all of that message's bytes.
    [[nodiscard]] virtual bool is_free(Ticket ticket) const = 0;
    /// Fires when `can_send` or an `is_free` may have turned true.
    [[nodiscard]] virtual const sc_core::sc_event& sent_event() const = 0;

    /// The oldest message that has arrived and was not yet taken.
    virtual std::optional<Delivery> receive() = 0;
    [[nodiscard]] virtual const sc_core::sc_event& received_event() const = 0;
};

}  // namespace ouro
