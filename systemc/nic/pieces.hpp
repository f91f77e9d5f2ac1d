#pragma once

#include <map>
#include <utility>

#include "nic/packet_format.hpp"

namespace ouro {

/// Joins the pieces of multicasts that have come to one node. Those of one message come in order.
class Pieces {
public:
    /// Leaves the whole message in `packet` and returns true, if this piece was its last.
    bool complete(Packet& packet) {
        const Envelope& envelope = packet.envelope;
        if (!envelope.number) return true;
        if (auto earlier = begun_.extract({envelope.source, *envelope.number})) {
            earlier.mapped().insert(earlier.mapped().end(), packet.payload.begin(), packet.payload.end());
            packet.payload = std::move(earlier.mapped());
        }
        if (!envelope.more) return true;
        const auto next =
            static_cast<MessageNumber>(layout::piece_number(static_cast<std::uint32_t>(*envelope.number) + 1));
        begun_[{envelope.source, next}] = std::move(packet.payload);
        return false;
    }

private:
    std::map<std::pair<Node, MessageNumber>, std::vector<std::byte>> begun_;  ///< By the piece that comes next.
};

}  // namespace ouro
