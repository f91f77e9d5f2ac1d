#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "diagnosis/contention.hpp"
#include "diagnosis/moment.hpp"
#include "mpi/runtime/mpi_observer.hpp"

namespace ouro::diagnosis {

/// Carries leads from rank to rank with their messages, so that each rank knows where it would be in each scenario.
/// It keeps only the messages that are under way.
class Causality {
public:
    Causality(const mpi::Placement& placement, Contention& contention);

    /// Inside a call, its cycle is that from which the rank has had nothing to do.
    [[nodiscard]] Moment& clock(int rank) { return ranks_[rank].clock; }

    void sent(Cycle cycle, const mpi::MpiMessage& message);
    void posted(Cycle cycle, int rank, std::uint64_t receive_id);
    void matched(Cycle cycle, const mpi::MpiMessage& message);
    void send_ended(Cycle cycle, const mpi::MpiMessage& message);
    void receive_ended(Cycle cycle, const mpi::MpiMessage& message);
    void cancelled(bool is_send, std::uint64_t id);

    void combiner_joined(Cycle cycle, const mpi::Junction& junction, int rank);
    void combiner_sent(Cycle cycle, const mpi::Junction& junction, std::uint64_t id, int copies);
    void combiner_heard(const mpi::Junction& junction, std::uint64_t id, bool matters);
    void combiner_released(Cycle cycle, const mpi::Junction& junction, int rank);
    void combiner_closed(const mpi::Junction& junction) { junctions_.erase(junction); }

    /// A probe shows the program a message, so that it depends on its arrival.
    Moment find(const mpi::MpiMessage& message);
    /// The program takes the end of a transfer, and so depends on it. Nothing, for a send that never held it up.
    std::optional<Moment> complete(int rank, bool is_send, std::uint64_t message_id);
    /// A collective goes on, and so depends on all of its messages that have ended.
    void complete_steps(int rank);

private:
    struct RankState {
        Moment clock;
        std::optional<Moment> steps;
        std::map<std::pair<std::uint64_t, bool>, Moment> ended;
    };

    struct Flight {
        Moment start;  ///< Of its data: the send, or the match of a message that waits for its receiver.
        bool waited_for_receiver = false;
        int open_ends = 0;
    };

    [[nodiscard]] Moment arrival(std::uint64_t id) const;
    void keep(int rank, bool is_send, const mpi::MpiMessage& message, Moment end);
    void close_end(std::uint64_t id);

    std::vector<Node> nodes_;
    Contention& contention_;
    std::vector<RankState> ranks_;
    std::unordered_map<std::uint64_t, Flight> flights_;
    std::unordered_map<std::uint64_t, Moment> posts_;
    std::map<mpi::Junction, Moment> junctions_;  ///< The latest of all that each has had.
};

}  // namespace ouro::diagnosis
