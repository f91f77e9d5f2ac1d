#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "mpi/binary/symbols.hpp"
#include "mpi/runtime/mpi_options.hpp"
#include "support/cycle.hpp"

// Ranks are those of MPI_COMM_WORLD throughout.
namespace ouro::mpi {

/// What is known of a message outside the network, filled in as it goes. A multicast has one for each destination.
struct MpiMessage {
    std::uint64_t id;  ///< The `name` of each NIC message that serves it, in either direction.
    int source;
    int destination;
    CommunicatorId communicator;
    int tag;             ///< Within a collective, the collective's `instance`, modulo 2^31.
    bool in_collective;  ///< A step of an algorithm, not one of the program's own sends.
    std::size_t bytes;
    CallRecord send;                    ///< The call that started it.
    std::optional<CallRecord> receive;  ///< The call that posted its receive, once they have matched.
    std::optional<Cycle> released;      ///< When the sender no longer had to wait for it.
    std::optional<Cycle> arrived;       ///< When all of it was in the receive's buffer.
    std::uint64_t receive_id = 0;       ///< That of `receive_posted`, once they have matched.
};

/// One node's part in a collective that the NICs combine.
struct Junction {
    Match operation;
    Node node;

    auto operator<=>(const Junction&) const = default;
};

/// Sees what ranks do. Changes nothing. A rank's own events come in the order of their cycles.
class MpiObserver {
public:
    virtual ~MpiObserver() = default;
    /// `compute` is set.
    virtual void run_started(const MpiOptions& /*options*/, const std::shared_ptr<const Symbols>& /*symbols*/) {}
    /// Told by each member. `remote` is empty but for an intercommunicator.
    virtual void communicator_created(int /*rank*/, CommunicatorId /*id*/, std::span<const int> /*members*/,
                                      std::span<const int> /*remote*/) {}

    /// The program's own code ran for `cycles`, ending at `cycle`. Waiting for a shared core and sleeping are not in
    /// it.
    virtual void computed(Cycle /*cycle*/, int /*rank*/, Cycle /*cycles*/) {}
    /// Samples cost the host time, so they are taken only if an observer wants them.
    [[nodiscard]] virtual bool wants_samples() const { return false; }
    /// Where the rank is, and for some samples the calls that led there, innermost first. The sample stands for
    /// `cycles` of a later `computed`.
    virtual void compute_sampled(int /*rank*/, std::span<const Address> /*stack*/, double /*cycles*/) {}
    /// MPI_Pcontrol. A rank starts in a phase that is watched.
    virtual void phase_changed(Cycle /*cycle*/, int /*rank*/, bool /*is_watched*/) {}

    virtual void call_entered(const CallRecord& /*call*/) {}
    virtual void call_left(Cycle /*cycle*/, const CallRecord& /*call*/) {}

    virtual void message_sent(Cycle /*cycle*/, const MpiMessage& /*message*/) {}
    virtual void message_matched(Cycle /*cycle*/, const MpiMessage& /*message*/) {}
    /// A probe has shown the program a message, which is still to be received.
    virtual void message_found(Cycle /*cycle*/, const MpiMessage& /*message*/) {}
    /// `call` hands the program the end of one of its own sends or receives: MPI_Recv, say, or MPI_Waitall.
    virtual void send_completed(Cycle /*cycle*/, const CallRecord& /*call*/, const MpiMessage& /*message*/) {}
    virtual void receive_completed(Cycle /*cycle*/, const CallRecord& /*call*/, const MpiMessage& /*message*/) {}
    /// The program has given up the request of a send.
    virtual void send_freed(Cycle /*cycle*/, const MpiMessage& /*message*/) {}

    virtual void collective_entered(const CollectiveRecord& /*collective*/) {}
    /// `call` is the one that started it, or a later wait or test.
    virtual void collective_completed(Cycle /*cycle*/, const CallRecord& /*call*/,
                                      const CollectiveRecord& /*collective*/) {}

    /// A rank has handed over its contribution, which counts as `bytes` of traffic to each of `receivers`.
    virtual void combiner_joined(Cycle /*cycle*/, const Junction& /*junction*/, int /*rank*/,
                                 std::span<const int> /*receivers*/, std::size_t /*bytes*/) {}
    /// `id` is the `name` of a NIC message for `copies` nodes. It follows from all that the junction has had so far.
    virtual void combiner_sent(Cycle /*cycle*/, const Junction& /*junction*/, std::uint64_t /*id*/, int /*copies*/) {}
    /// One copy has arrived. Nothing follows from it unless it `matters`.
    virtual void combiner_heard(const Junction& /*junction*/, std::uint64_t /*id*/, bool /*matters*/) {}
    /// The rank's part is done. It pays for a result as for a message.
    virtual void combiner_released(Cycle /*cycle*/, const Junction& /*junction*/, int /*rank*/, bool /*gets_result*/) {}
    virtual void combiner_closed(const Junction& /*junction*/) {}

    /// A packet of one-sided communication, with so many of the program's bytes.
    virtual void one_sided_posted(int /*source*/, int /*destination*/, std::size_t /*bytes*/) {}
    virtual void lock_acquired(Cycle /*cycle*/, int /*rank*/, const LockRecord& /*lock*/) {}
    /// The rank is about to tell the owner.
    virtual void lock_released(Cycle /*cycle*/, int /*rank*/, const LockRecord& /*lock*/) {}

    /// Ranks do not end in the order of their cycles.
    virtual void rank_ended(Cycle /*cycle*/, int /*rank*/) {}

    /// It has slept, or spun on the clock, for `cycles`.
    virtual void slept(Cycle /*cycle*/, int /*rank*/, Address /*site*/, Cycle /*cycles*/) {}
    virtual void receive_posted(Cycle /*cycle*/, const CallRecord& /*call*/, std::uint64_t /*receive_id*/,
                                bool /*in_collective*/) {}
    /// These three may come while the rank computes.
    virtual void send_ended(Cycle /*cycle*/, const MpiMessage& /*message*/) {}
    virtual void receive_ended(Cycle /*cycle*/, const MpiMessage& /*message*/) {}
    virtual void transfer_cancelled(Cycle /*cycle*/, int /*rank*/, bool /*is_send*/, std::uint64_t /*id*/) {}
};

}  // namespace ouro::mpi
