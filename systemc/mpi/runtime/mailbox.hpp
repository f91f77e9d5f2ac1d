#pragma once

#include <map>
#include <optional>
#include <systemc>

#include "mpi/runtime/core.hpp"
#include "mpi/runtime/match_queues.hpp"
#include "mpi/runtime/witness.hpp"
#include "nic/torus_network.hpp"

namespace ouro::mpi {

/// What all ranks of a run stand on.
struct Surroundings {
    const MpiOptions& options;
    TorusNetwork& network;
    Witness witness;
};

/// A rank's end of the message protocol: matching in the standard's order, eager and rendezvous. It takes no time.
class Mailbox {
public:
    /// What the rank's core has yet to spend time on.
    struct Dues {
        std::size_t messages = 0;
        std::size_t copied_bytes = 0;
    };

    Mailbox(Surroundings& surroundings, Core& core, int rank);

    [[nodiscard]] int rank() const { return rank_; }

    /// A synchronous send is done only once it has met its receive.
    void send(const ShipmentPointer& shipment, bool synchronous);
    void receive(const ShipmentPointer& shipment);
    /// Receives what `take` gave.
    void receive(const ShipmentPointer& shipment, MpiPacket message);
    /// It may be too late.
    void cancel(const ShipmentPointer& shipment);
    /// The message that such a receive would get now, or null.
    [[nodiscard]] const MpiPacket* peek(const Match& match) const { return unexpected_.peek(match); }
    /// Needs `peek` to find one.
    MpiPacket take(const Match& match) { return unexpected_.take(match); }

    void deliver(MpiPacket packet);
    void finish(Shipment& shipment);
    void finish_multicast(Shipment& shipment, std::size_t bytes);

    Dues take_dues() { return std::exchange(dues_, {}); }
    /// What the rank has yet to be told.
    [[nodiscard]] std::size_t news() const { return news_.size(); }
    std::vector<notice::Done> take_news() { return std::exchange(news_, {}); }
    /// False while a send that the rank has taken as done is not.
    [[nodiscard]] bool is_settled() const { return unsettled_sends_ == 0; }
    /// Fires when a shipment is done or a message has come.
    [[nodiscard]] const sc_core::sc_event& changed() const { return changed_; }
    [[nodiscard]] std::uint64_t changes() const { return changes_; }

private:
    [[nodiscard]] Node node_of(int rank) const { return surroundings_.options.placement.nodes[rank]; }
    void signal(PacketKind kind, int peer, std::uint32_t offer);
    void announce_change();
    void on_message(MpiPacket message);
    void on_accept(std::uint32_t offer);
    void on_segment(MpiPacket segment);
    void on_withdraw(int source, std::uint32_t offer);

    Surroundings& surroundings_;
    Core& core_;
    int rank_;
    PostedReceives posted_;
    UnexpectedMessages unexpected_;
    std::map<std::uint32_t, ShipmentPointer> offered_;
    std::map<std::pair<int, std::uint32_t>, ShipmentPointer> accepted_;  ///< By source and offer.
    Dues dues_;
    std::size_t unsettled_sends_ = 0;
    std::vector<notice::Done> news_;
    sc_core::sc_event changed_;
    std::uint64_t changes_ = 0;
};

}  // namespace ouro::mpi
