#pragma once

#include <cstdint>
#include <memory>

#include "mpi/runtime/mpi_observer.hpp"
#include "mpi/runtime/remote_buffer.hpp"

namespace ouro::mpi {

class Mailbox;

/// A send or a receive under way, as the simulator holds it.
struct Shipment {
    Mailbox& owner;
    bool is_send;
    Match match;  ///< A receive's takes the message's peer and tag.
    RemoteBuffer buffer;
    CallRecord call;
    std::size_t bytes = 0;  ///< Of the message; more than a receive's buffer holds if it is truncated.
    std::size_t moved = 0;
    std::uint64_t id = 0;  ///< Counts the run's sends, or its receives.
    bool cancelled = false;
    bool is_taken_as_done = false;
    bool is_combined = false;
    std::vector<std::shared_ptr<MpiMessage>> records;  ///< Only for observers.
};

using ShipmentPointer = std::shared_ptr<Shipment>;

}  // namespace ouro::mpi
