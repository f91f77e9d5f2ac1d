#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <unordered_map>
#include <vector>

#include "mpi/runtime/mpi_observer.hpp"
#include "nic/nic_observer.hpp"
#include "recording/rank_clock.hpp"

namespace ouro {

/// Follows an MPI program, to tell what each of its network's messages had to wait for.
class Causality : public mpi::MpiObserver {
public:
    struct Row {
        Causes causes;
        std::optional<MessageIndex> after;  ///< It also waits for this one to arrive everywhere.
    };

    /// For each message that a NIC takes, in order.
    Row add_row(MessageIndex row, const MessageRecord& message);
    void row_arrived(MessageIndex row, Cycle cycle, const MessageRecord& message, Node destination);

private:
    /// What is known of an MPI message, until its sender and its receivers are done with it.
    struct Transfer {
        int sender = 0;
        Moment started;
        std::optional<Moment> posted;       ///< Its receive.
        std::vector<MessageIndex> rows;     ///< The sender's, since any answer.
        std::optional<Moment> handed_over;  ///< The sender's last row.
        std::map<Node, Moment> arrivals;    ///< The last row that each node has got.
        int users = 0;
        std::optional<mpi::Junction> junction;  ///< In place of the sender, for a combiner's message.
    };

    struct JunctionState {
        Moment latest;                ///< Of all that it has had.
        std::map<int, Cycle> joined;  ///< By rank.
    };

    void run_started(const mpi::MpiOptions& options, const std::shared_ptr<const mpi::Symbols>& symbols) override;
    void call_entered(const mpi::CallRecord& call) override;
    void call_left(Cycle cycle, const mpi::CallRecord& call) override;
    void message_sent(Cycle cycle, const mpi::MpiMessage& message) override;
    void receive_posted(Cycle cycle, const mpi::CallRecord& call, std::uint64_t id, bool in_collective) override;
    void message_matched(Cycle cycle, const mpi::MpiMessage& message) override;
    void message_found(Cycle cycle, const mpi::MpiMessage& message) override;
    void send_completed(Cycle cycle, const mpi::CallRecord& call, const mpi::MpiMessage& message) override;
    void receive_completed(Cycle cycle, const mpi::CallRecord& call, const mpi::MpiMessage& message) override;
    void send_ended(Cycle cycle, const mpi::MpiMessage& message) override;
    void receive_ended(Cycle cycle, const mpi::MpiMessage& message) override;
    void collective_completed(Cycle cycle, const mpi::CallRecord& call, const mpi::CollectiveRecord& record) override;
    void combiner_joined(Cycle cycle, const mpi::Junction& junction, int rank, std::span<const int> receivers,
                         std::size_t bytes) override;
    void combiner_sent(Cycle cycle, const mpi::Junction& junction, std::uint64_t id, int copies) override;
    void combiner_heard(const mpi::Junction& junction, std::uint64_t id, bool matters) override;
    void combiner_released(Cycle cycle, const mpi::Junction& junction, int rank, bool gets_result) override;
    void combiner_closed(const mpi::Junction& junction) override { junctions_.erase(junction); }

    void start_step(Cycle cycle, int rank);
    [[nodiscard]] Cycle overhead_of(int rank) const;
    [[nodiscard]] Moment arrival_of(const mpi::MpiMessage& message);
    RankClock::Need end_send(const mpi::MpiMessage& message);
    RankClock::Need end_receive(const mpi::MpiMessage& message);
    void release(std::uint64_t id);

    mpi::Placement placement_;
    double overhead_ = 0;
    std::vector<RankClock> clocks_;                          ///< By rank.
    std::unordered_map<std::uint64_t, Transfer> transfers_;  ///< By the message's id.
    std::unordered_map<std::uint64_t, Moment> posted_;       ///< By the receive's id, until it is matched.
    std::map<mpi::Junction, JunctionState> junctions_;
};

}  // namespace ouro
