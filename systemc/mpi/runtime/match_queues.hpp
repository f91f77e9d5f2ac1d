// The two queues of MPI's matching. Both are indexed, so a long queue makes no message dearer.
#pragma once

#include <map>
#include <set>

#include "mpi/runtime/packet.hpp"

namespace ouro::mpi {

/// Receives that wait for a message.
class PostedReceives {
public:
    /// Its `id` gives its place in the order.
    void add(const ShipmentPointer& receive) { receives_.emplace(std::pair(receive->match, receive->id), receive); }
    /// False if it does not wait here.
    bool remove(const Shipment& receive) { return receives_.erase({receive.match, receive.id}) > 0; }
    /// The oldest that accepts the message, or null.
    ShipmentPointer take(const Match& message);

private:
    std::map<std::pair<Match, std::uint64_t>, ShipmentPointer> receives_;
};

/// Messages and offers that wait for a receive.
class UnexpectedMessages {
public:
    void add(MpiPacket message);
    /// The oldest that such a receive accepts, or null.
    [[nodiscard]] const MpiPacket* peek(const Match& receive) const;
    /// Needs `peek` to find one.
    MpiPacket take(const Match& receive) { return remove(oldest(receive)->second); }
    /// False if it does not wait here.
    bool remove_offer(int source, std::uint32_t offer);

private:
    using Index = std::set<std::pair<Match, std::uint64_t>>;

    [[nodiscard]] Index::const_iterator oldest(const Match& receive) const { return index_.lower_bound({receive, 0}); }
    MpiPacket remove(std::uint64_t arrival);

    std::map<std::uint64_t, MpiPacket> by_arrival_;
    Index index_;  ///< Each message, under each receive that would accept it.
    std::uint64_t arrivals_ = 0;
};

}  // namespace ouro::mpi
