#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string_view>
#include <vector>

#include "formats/spool.hpp"
#include "mpi/runtime/mpi_observer.hpp"

namespace ouro::otf2 {

/// Stands for OTF2's record of the same name, but with the ranks of MPI_COMM_WORLD.
struct Event {
    enum class Kind : std::uint8_t {
        enter,
        leave,
        send,
        isend,
        isend_complete,
        recv,
        irecv_request,
        irecv,
        request_cancelled,
        collective_begin,
        collective_end,
        collective_request,
        collective_complete
    };
    static constexpr int no_root = -1;

    Kind kind;
    Cycle cycle;
    std::string_view call;  ///< Its text lasts for ever, so an event may be stored as bytes.
    mpi::Address site = 0;
    mpi::CommunicatorId communicator{};
    int peer = 0;  ///< Or a collective's root.
    int tag = 0;
    std::uint64_t bytes_sent = 0;
    std::uint64_t bytes_received = 0;
    std::uint64_t request = 0;
};

struct Communicator {
    std::vector<int> members;
    std::vector<int> remote;  ///< Empty but for an intercommunicator.
};

/// Keeps a run's MPI events in a temporary file, to be read back a rank at a time.
/// Writing the trace during the run would take an open file and megabytes of buffers for each rank.
class EventLog : public mpi::MpiObserver {
public:
    /// Throws RunFailure if the temporary file ran out of room.
    void replay(int rank, const std::function<void(const Event&)>& take);

    [[nodiscard]] const mpi::MpiOptions& options() const { return options_; }
    [[nodiscard]] const mpi::Symbols& symbols() const { return *symbols_; }
    [[nodiscard]] const std::map<mpi::CommunicatorId, Communicator>& communicators() const { return communicators_; }
    [[nodiscard]] Cycle end() const { return end_; }

private:
    struct RankLog {
        std::vector<std::streamoff> blocks;
        std::vector<Event> newest;
        Cycle last_event = 0;
        std::map<std::pair<mpi::CommunicatorId, std::uint64_t>, std::uint64_t> collective_requests;
    };

    void run_started(const mpi::MpiOptions& options, const std::shared_ptr<const mpi::Symbols>& symbols) override;
    void communicator_created(int rank, mpi::CommunicatorId id, std::span<const int> members,
                              std::span<const int> remote) override;
    void call_entered(const mpi::CallRecord& call) override;
    void call_left(Cycle cycle, const mpi::CallRecord& call) override;
    void message_sent(Cycle cycle, const mpi::MpiMessage& message) override;
    void receive_posted(Cycle cycle, const mpi::CallRecord& call, std::uint64_t receive_id,
                        bool in_collective) override;
    void transfer_cancelled(Cycle cycle, int rank, bool is_send, std::uint64_t id) override;
    void send_completed(Cycle cycle, const mpi::CallRecord& call, const mpi::MpiMessage& message) override;
    void receive_completed(Cycle cycle, const mpi::CallRecord& call, const mpi::MpiMessage& message) override;
    void send_freed(Cycle cycle, const mpi::MpiMessage& message) override;
    void collective_entered(const mpi::CollectiveRecord& collective) override;
    void collective_completed(Cycle cycle, const mpi::CallRecord& call,
                              const mpi::CollectiveRecord& collective) override;
    void rank_ended(Cycle cycle, int rank) override;

    void add(int rank, const Event& event);

    Spool spool_;
    mpi::MpiOptions options_;
    std::shared_ptr<const mpi::Symbols> symbols_;
    std::vector<RankLog> ranks_;
    std::map<mpi::CommunicatorId, Communicator> communicators_;
    std::streamoff spooled_ = 0;
    std::uint64_t collectives_ = 0;
    Cycle end_ = 0;
};

}  // namespace ouro::otf2
