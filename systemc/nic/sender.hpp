#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "fabric/fabric.hpp"
#include "fabric/first_hop.hpp"
#include "nic/ledger.hpp"
#include "nic/multicast_window.hpp"
#include "nic/network_options.hpp"
#include "support/fifo.hpp"

namespace ouro {

/// What all the NICs of a network share.
struct NicContext {
    const NetworkOptions& options;
    Fabric& fabric;
    FirstHop& first_hop;
    Ledger& ledger;
};

/// The sending half of a NIC: it cuts messages into packets and feeds the injection ports.
///
/// Each port has its own queue and each packet its own read pointer, so no packet waits for another port's.
/// A multicast starts when the window has room, and the worms of the one before it have wholly left.
class Sender {
public:
    /// What one cycle's `inject` led to.
    struct Injected {
        std::optional<Flit> to_self;
        bool finished_a_message = false;
    };

    Sender(const NicContext& context, Node node) : context_(context), node_(node) {}

    [[nodiscard]] bool has_room() const { return unsent_messages_ < max_unsent_messages; }
    [[nodiscard]] bool has_work() const { return waiting_queues_ != 0 || (!multicasts_.empty() && window_.is_open()); }
    [[nodiscard]] bool is_free(Ticket ticket) const;

    Ticket send(Cycle cycle, const Message& message);
    /// Relays a packet that has a number, or acknowledges it, as it asks. A receiver never waits to send: there is room
    /// for all that the sources' windows allow.
    void pass_on(Ledger::Entry& entry, const Packet& packet);
    void acknowledged(Cycle cycle, MessageNumber number);

    Injected inject(Cycle cycle, bool self_is_ready);

private:
    static constexpr int max_unsent_messages = 16;
    static constexpr int loopback = max_ports;  ///< The queue of a node's messages to itself.

    struct Job {
        Ledger::Entry* entry;
        int packets_left;  ///< One more while some of its pieces are not queued.
        std::vector<std::byte> relayed_bytes;
        std::optional<MessageNumber> acknowledged_on_leaving;
    };

    /// One of this node's own.
    struct Multicast {
        std::uint64_t job;
        Phase phase;
        std::optional<Reach> reach;  ///< None for the plan `unicast`.
        std::span<const std::byte> unsent;
        std::size_t piece_bytes;
    };

    struct QueuedPacket {
        PacketWriter writer;
        std::optional<std::uint64_t> job;  ///< None for an acknowledgement.
        Node destination;
        bool numbered;
        std::unique_ptr<const Worm> worm;
        bool holds_up_multicasts = false;
        std::uint64_t order;  ///< Among all of this node's packets.
    };

    void start_next_piece(Cycle cycle);
    Envelope open_piece(Cycle cycle, const Multicast& multicast, std::size_t flits);
    void queue_phase(std::uint64_t job, Phase phase, Envelope envelope, std::span<const std::byte> bytes);
    void queue_unicast(std::uint64_t job, Node destination, const Envelope& envelope, std::span<const std::byte> bytes);
    void queue(int port, QueuedPacket&& packet);
    [[nodiscard]] std::uint64_t newest_job() const { return first_job_ + jobs_.size() - 1; }
    [[nodiscard]] unsigned oldest_of(unsigned ports) const;
    void report_start(Cycle cycle, int port, const QueuedPacket& packet) const;
    void inject_from(int port, Cycle cycle, Injected& injected);

    const NicContext& context_;
    Node node_;
    unsigned waiting_queues_ = 0;  ///< A bit for each queue that has a packet.
    int unsent_messages_ = 0;
    int own_packets_ = 0;  ///< Queued, of this node's latest multicast or piece.
    std::uint64_t first_job_ = 0;
    std::uint64_t next_order_ = 0;
    Fifo<Job> jobs_;
    Fifo<Multicast> multicasts_;
    MulticastWindow window_;
    std::array<Fifo<QueuedPacket>, max_ports + 1> queues_;
};

}  // namespace ouro
