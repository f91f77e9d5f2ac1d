#include "mpi/runtime/match_queues.hpp"

#include <algorithm>
#include <boost/container/static_vector.hpp>

namespace ouro::mpi {
namespace {

/// Collectives use no wildcards.
boost::container::static_vector<Match, 4> receives_that_accept(const Match& message) {
    const auto [peer, context, tag] = message;
    if (message.is_in_collective()) return {message};
    return {message, {any, context, tag}, {peer, context, any}, {any, context, any}};
}

}  // namespace

ShipmentPointer PostedReceives::take(const Match& message) {
    auto oldest = receives_.end();
    for (const Match& receive : receives_that_accept(message)) {
        const auto found = receives_.lower_bound({receive, 0});
        if (found == receives_.end() || found->first.first != receive) continue;
        if (oldest == receives_.end() || found->first.second < oldest->first.second) oldest = found;
    }
    return oldest == receives_.end() ? nullptr : std::move(receives_.extract(oldest).mapped());
}

void UnexpectedMessages::add(MpiPacket message) {
    for (const Match& receive : receives_that_accept(message.header().match())) index_.emplace(receive, arrivals_);
    by_arrival_.emplace_hint(by_arrival_.end(), arrivals_++, std::move(message));
}

const MpiPacket* UnexpectedMessages::peek(const Match& receive) const {
    const auto found = oldest(receive);
    return found == index_.end() || found->first != receive ? nullptr : &by_arrival_.at(found->second);
}

MpiPacket UnexpectedMessages::remove(std::uint64_t arrival) {
    MpiPacket message = std::move(by_arrival_.extract(arrival).mapped());
    for (const Match& receive : receives_that_accept(message.header().match())) index_.erase({receive, arrival});
    return message;
}

bool UnexpectedMessages::remove_offer(int source, std::uint32_t offer) {
    const auto found = std::ranges::find_if(by_arrival_, [&](const auto& entry) {
        const PacketHeader header = entry.second.header();
        return header.kind == PacketKind::offer && header.match().peer == source &&
               entry.second.offer().number == offer;
    });
    if (found == by_arrival_.end()) return false;
    remove(found->first);
    return true;
}

}  // namespace ouro::mpi
