#pragma once

#include <cstdint>
#include <vector>

#include "fabric/probe.hpp"
#include "nic/nic_observer.hpp"
#include "support/fifo.hpp"

namespace ouro {

struct TrackedPacket {
    std::uint64_t packet;   ///< Counts the run's packets from 0, in the order of their injection.
    std::uint64_t message;  ///< MessageRecord::id.
    std::uint64_t name;     ///< MessageRecord::name.
    Node source;

    /// For an acknowledgement's `message` and `name`.
    static constexpr std::uint64_t no_message = ~std::uint64_t{0};
};

/// Which packets are in each queue of each router, as injections and probes tell it.
class PacketQueues {
public:
    explicit PacketQueues(const Torus& torus) : torus_(torus), queues_(link_count(torus) * queues_per_port) {}

    /// For arrays that have an entry for each queue.
    [[nodiscard]] std::size_t size() const { return queues_.size(); }
    static std::size_t index_of(const ProbedFlit& flit) { return index_of(flit.node(), flit.port(), flit.queue()); }

    /// `message` is null for an acknowledgement.
    const TrackedPacket& inject(const Link& first_hop, const MessageRecord* message) {
        Fifo<TrackedPacket>& queue = queues_[index_of(first_hop.node, first_hop.port, injection_queue)];
        if (message != nullptr) return queue.push_back({next_packet_++, message->id, message->name, message->source});
        return queue.push_back({next_packet_++, TrackedPacket::no_message, TrackedPacket::no_message, first_hop.node});
    }

    /// Null if broken RTL invented the flit; the delivery check will say so.
    [[nodiscard]] const TrackedPacket* owner_of(const ProbedFlit& flit) const {
        const Fifo<TrackedPacket>& queue = queues_[index_of(flit)];
        return queue.empty() ? nullptr : &queue.front();
    }

    /// The flit has moved, and has an owner, which this returns. Only heads and tails change anything.
    TrackedPacket move(const ProbedFlit& flit) {
        Fifo<TrackedPacket>& queue = queues_[index_of(flit)];
        const TrackedPacket tracked = queue.front();
        if (flit.is_tail()) queue.pop_front();
        if (flit.is_head() && flit.goes_on()) {
            const auto [node, port, vc] = flit.onward();
            queues_[index_of(torus_.neighbour(node, port), opposite(port), number(vc))].push_back(
                TrackedPacket(tracked));
        }
        return tracked;
    }

private:
    static constexpr int queues_per_port = injection_queue + 1;

    static std::size_t index_of(Node node, Port port, int queue) {
        return link_index(node, port) * queues_per_port + queue;
    }

    const Torus& torus_;
    std::uint64_t next_packet_ = 0;
    std::vector<Fifo<TrackedPacket>> queues_;
};

}  // namespace ouro
