#pragma once

#include <map>
#include <vector>

#include "mpi/runtime/packet.hpp"

namespace ouro::mpi {

/// Multicasts that reach a node, each of which all its ranks in that collective read. A collective has at most one
/// from each source.
class MulticastInbox {
public:
    /// `readers` counts this node's ranks that will receive it.
    void receive(ShipmentPointer shipment, int readers);
    void deliver(MpiPacket packet);

private:
    struct Arrival {
        std::vector<ShipmentPointer> receives;
        std::vector<std::byte> kept;  ///< For readers who are late.
        std::size_t bytes = 0;
        int readers_to_come = -1;  ///< Unknown until the first has come.
        bool is_whole = false;
    };

    void finish_if_whole(const Match& match, Arrival& arrival);

    std::map<Match, Arrival> arrivals_;
};

}  // namespace ouro::mpi
