#pragma once

#include <deque>
#include <map>
#include <systemc>

#include "mpi/runtime/combiner_packet.hpp"
#include "mpi/runtime/combining_tree.hpp"
#include "mpi/runtime/outbox.hpp"

namespace ouro::mpi {

struct Surroundings;

/// The part of a NIC that reduces: it adds its node's contributions and its children's partial results in a fixed
/// order, and sends the total to its parent. The root's multicasts the result. None of this takes the core's time.
///
/// An operation is open once a rank of the node has joined it, and its operands then lie in memory that the call lends.
/// The combiner's own memory holds only a few partial results that come before that. When it is full it refuses them,
/// and asks for them once their operation is open. So no operation waits for room that another holds, and every packet
/// is taken off the network and answered at once.
class Combiner : public sc_core::sc_module {
public:
    static constexpr std::size_t most_early = 32;
    /// Of its own partial results. It bounds the answers that a parent can owe.
    static constexpr int most_unanswered = 4;
    static constexpr Cycle adder_latency = 2;
    /// For which one operand keeps the adder busy.
    static Cycle adding_cycles(std::size_t bytes);

    /// A rank's part in an operation. The shipment's match names the operation; a receive gets the result.
    struct Contribution {
        ShipmentPointer shipment;
        std::vector<std::byte> data;
    };

    SC_HAS_PROCESS(Combiner);
    Combiner(const sc_core::sc_module_name& name, Surroundings& surroundings, Outbox& outbox, Node node);

    /// `plan` is for the result, and counts only from the root.
    void join(Contribution contribution, const Combining& combining, std::shared_ptr<const CombiningTree> tree,
              std::optional<Plan> plan);
    void deliver(Node source, CombinerPacket packet);

    /// Whom each of a rank's open operations waits for, for the report of a deadlock.
    [[nodiscard]] std::vector<notice::Describe::Peer> awaited_by(int rank) const;

private:
    using Signal = CombinerPacket::Signal;

    struct Operation {
        Combining combining;
        std::shared_ptr<const CombiningTree> tree;
        const CombiningTree::Station* station;
        std::optional<Plan> plan;
        std::map<int, Contribution> contributions;        ///< By rank.
        std::map<Node, std::vector<std::byte>> partials;  ///< By child.
        std::size_t added = 0;
        std::vector<std::byte> total;
        std::size_t longest = 0;  ///< Of the operands, which differ only if the program errs.
        bool is_refused = false;

        /// Null if it has not come, or all are added.
        std::vector<std::byte>* next_operand();
        [[nodiscard]] int awaited_rank() const;
    };

    void gather_early(const Match& name, Operation& operation);
    void on_partial(Node child, CombinerPacket packet);
    void add_operands(const Match& name, Operation& operation);
    void leave_adder();
    void pass_on(const Match& name);
    void send_partials();
    void send(Receivers receivers, const CombinerPacket& packet);
    void finish(const Match& name);

    Surroundings& surroundings_;
    Outbox& outbox_;
    Node node_;
    std::map<Match, Operation> open_;
    std::map<std::pair<Match, Node>, std::vector<std::byte>> early_;
    std::size_t refused_ = 0;  ///< Partial results that have yet to come again.
    std::deque<std::pair<Match, Signal>> unsent_;
    int unanswered_ = 0;
    Cycle adder_free_at_ = 0;
    std::deque<std::pair<Cycle, Match>> in_adder_;  ///< Totals, and when they come out.
    sc_core::sc_event total_is_due_;
};

}  // namespace ouro::mpi
