#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "nic/nic.hpp"
#include "nic/nic_observer.hpp"
#include "nic/packet_format.hpp"

namespace ouro {

/// Knows every message under way. It pairs each delivery with its message, checks it, and tells the observers.
/// No NIC learns anything from it that changes a cycle or a byte.
class Ledger {
public:
    struct Entry {
        MessageRecord record;
        std::vector<Node> destinations;
        std::vector<char> has_arrived;  ///< By destination.
        std::size_t copies_left;
        std::size_t checksum;
        std::optional<MessageNumber> number;
        bool is_injected;
    };

    explicit Ledger(const Torus& torus) : torus_(torus), expected_(torus.node_count()) {}

    void observe(NicObserver& observer) { observers_.push_back(&observer); }

    /// The entry stays where it is until the last copy has arrived. Its destinations are sorted and have no repeats.
    Entry& open(Cycle cycle, Node source, const Message& message);
    /// Packets that carry `number` belong to this message, from now on.
    void set_number(Entry& entry, MessageNumber number);
    /// A unicast has begun to leave `sender`, through `first_hop` unless it is for the sender itself.
    void unicast_started(Cycle cycle, Entry& entry, bool numbered, Node destination, std::optional<Link> first_hop);
    void worm_started(Cycle cycle, Entry& entry, const Worm& worm, Link first_hop);
    void acknowledgement_started(Cycle cycle, Link first_hop);
    /// The message that a packet belongs to. Throws NetworkFailure if there is none.
    Entry& owner_of(Cycle cycle, Node node, const std::optional<Packet>& packet);
    /// Throws NetworkFailure unless `packet` is a whole copy that `node` still lacks.
    void delivered(Cycle cycle, Node node, const std::optional<Packet>& packet);

    [[nodiscard]] std::uint64_t unfinished() const { return entries_.size() - unused_.size(); }
    /// For when nothing is left in the network: throws NetworkFailure if a copy has not arrived.
    void check_nothing_is_lost(Cycle cycle) const;

private:
    /// A plain unicast is the oldest between its two nodes; anything else carries its number.
    struct Expectation {
        std::uint32_t key;
        Entry* entry;
    };

    std::vector<Expectation>::iterator expectation_of(Cycle cycle, Node node, const std::optional<Packet>& packet);
    void started(Cycle cycle, Entry& entry, int hops, const std::optional<PacketRecord>& packet);
    void finish(Cycle cycle, Entry& entry);

    const Torus& torus_;
    std::vector<NicObserver*> observers_;
    std::deque<Entry> entries_;
    std::vector<Entry*> unused_;
    std::vector<std::vector<Expectation>> expected_;  ///< By source, oldest first.
    std::uint64_t next_id_ = 0;
};

}  // namespace ouro
