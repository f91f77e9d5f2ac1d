#pragma once

#include <functional>
#include <list>
#include <optional>
#include <vector>

#include "mpi/runtime/packet.hpp"
#include "nic/nic.hpp"

namespace ouro::mpi {

/// Whom a message is for.
struct Receivers {
    std::vector<Node> nodes;  ///< Other than the sender's.
    bool here = false;        ///< Ranks of the sender's own node, which get it through memory.
    std::optional<Plan> plan;
};

/// What a node's ranks have to send. It feeds the NIC as that has room, whatever the core does meanwhile.
class Outbox {
public:
    /// `deliver` takes the packets that stay on this node.
    Outbox(Nic& nic, std::function<void(MpiPacket)> deliver) : nic_(nic), deliver_(std::move(deliver)) {}

    /// Packets leave in order. `send`, if there is one, is done when this one has.
    void post(Node destination, MpiPacket packet, std::uint64_t name, ShipmentPointer send = {});
    /// The same, for other nodes alone.
    void post(Receivers receivers, MpiPacket packet, std::uint64_t name);
    /// Cuts the send's buffer into segments, each as the one before is about to leave. `to` is for their headers.
    void stream(Receivers receivers, PacketKind kind, const Match& to, ShipmentPointer send);
    /// Sends what can be sent.
    void pump();

private:
    struct Posted {
        Receivers receivers;
        MpiPacket packet;
        std::uint64_t name;
        ShipmentPointer send;
    };

    struct Stream {
        Receivers receivers;
        PacketKind kind;
        Match to;
        ShipmentPointer send;
        std::optional<Ticket> newest;
        std::optional<Ticket> before_newest;
    };

    struct InNic {
        Ticket ticket;
        MpiPacket packet;
    };

    Ticket hand_over(MpiPacket packet, std::span<const Node> nodes, std::optional<Plan> plan, std::uint64_t name);
    /// True once all of it has gone.
    bool advance(Stream& stream);

    Nic& nic_;
    std::function<void(MpiPacket)> deliver_;
    std::list<Posted> for_nic_;
    std::list<Posted> for_here_;
    std::list<Stream> streams_;
    std::vector<InNic> in_nic_;
    bool is_pumping_ = false;
};

}  // namespace ouro::mpi
