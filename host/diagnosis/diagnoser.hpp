#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "diagnosis/causality.hpp"
#include "diagnosis/contention.hpp"
#include "diagnosis/profile.hpp"
#include "diagnosis/rank_grids.hpp"
#include "diagnosis/waiting.hpp"

namespace ouro {
class TorusNetwork;
}

namespace ouro::diagnosis {

/// Watches an MPI run and says why its ranks wait. It keeps running totals, never a trace.
class Diagnoser : public mpi::MpiObserver {
public:
    Diagnoser(const Torus& torus, const mpi::Placement& placement);

    /// Before the run.
    void watch(TorusNetwork& network);
    /// Once, when every rank has ended.
    Diagnosis conclude();
    [[nodiscard]] const Timeline& timeline() const { return timeline_; }
    [[nodiscard]] const TrafficMatrix& traffic() const { return traffic_; }

private:
    /// Sleep that is not yet known to be work, or a pause between two polls.
    struct Nap {
        mpi::Address site = 0;
        Cycle cycles = 0;
        Cycle end = 0;
    };

    /// Since MPI_Pcontrol(0).
    struct Pause {
        Cycle start;
        double contention_lead;
    };

    struct RankState {
        bool shares_core = false;
        int open_calls = 0;
        bool has_completed = false;  ///< The open call has handed something to the program.
        mpi::CallRecord last_call;
        Cycle busy_from = 0;
        mpi::CallRecord first_poll;
        Cycle polled = 0;  ///< In the tests and probes since then. They are part of the wait that follows.
        Nap nap;
        std::optional<Pause> pause;
        Cycle unwatched = 0;  ///< In the pauses that have ended.
    };

    struct LockState {
        bool is_exclusive = false;  ///< As it was last acquired.
        Moment last_release;
        Moment last_exclusive_release;
    };

    /// The rank has turned to something else, so its nap was work.
    void stop_polling(int rank);

    void run_started(const mpi::MpiOptions& options, const std::shared_ptr<const mpi::Symbols>& symbols) override;
    void computed(Cycle cycle, int rank, Cycle cycles) override;
    [[nodiscard]] bool wants_samples() const override { return true; }
    void compute_sampled(int rank, std::span<const mpi::Address> stack, double cycles) override;
    void phase_changed(Cycle cycle, int rank, bool is_watched) override;
    void slept(Cycle cycle, int rank, mpi::Address site, Cycle cycles) override;
    void call_entered(const mpi::CallRecord& call) override;
    void call_left(Cycle cycle, const mpi::CallRecord& call) override;
    void message_sent(Cycle cycle, const mpi::MpiMessage& message) override;
    void receive_posted(Cycle cycle, const mpi::CallRecord& call, std::uint64_t receive_id,
                        bool in_collective) override;
    void message_matched(Cycle cycle, const mpi::MpiMessage& message) override;
    void message_found(Cycle cycle, const mpi::MpiMessage& message) override;
    void send_ended(Cycle cycle, const mpi::MpiMessage& message) override;
    void receive_ended(Cycle cycle, const mpi::MpiMessage& message) override;
    void transfer_cancelled(Cycle cycle, int rank, bool is_send, std::uint64_t id) override;
    void send_completed(Cycle cycle, const mpi::CallRecord& call, const mpi::MpiMessage& message) override;
    void receive_completed(Cycle cycle, const mpi::CallRecord& call, const mpi::MpiMessage& message) override;
    void collective_entered(const mpi::CollectiveRecord& collective) override;
    void collective_completed(Cycle cycle, const mpi::CallRecord& call,
                              const mpi::CollectiveRecord& collective) override;
    void combiner_joined(Cycle cycle, const mpi::Junction& junction, int rank, std::span<const int> receivers,
                         std::size_t bytes) override;
    void combiner_sent(Cycle cycle, const mpi::Junction& junction, std::uint64_t id, int copies) override {
        causality_.combiner_sent(cycle, junction, id, copies);
    }
    void combiner_heard(const mpi::Junction& junction, std::uint64_t id, bool matters) override {
        causality_.combiner_heard(junction, id, matters);
    }
    void combiner_released(Cycle cycle, const mpi::Junction& junction, int rank, bool /*gets_result*/) override {
        causality_.combiner_released(cycle, junction, rank);
    }
    void combiner_closed(const mpi::Junction& junction) override { causality_.combiner_closed(junction); }
    void one_sided_posted(int source, int destination, std::size_t bytes) override;
    void lock_acquired(Cycle cycle, int rank, const mpi::LockRecord& lock) override;
    void lock_released(Cycle cycle, int rank, const mpi::LockRecord& lock) override;
    void rank_ended(Cycle cycle, int rank) override;

    mpi::Placement placement_;
    std::vector<RankState> ranks_;
    std::shared_ptr<const mpi::Symbols> symbols_;
    Timeline timeline_{placement_.ranks()};
    TrafficMatrix traffic_{placement_.ranks()};
    Contention contention_;
    Causality causality_{placement_, contention_};
    Waiting waiting_{timeline_};
    std::unique_ptr<Profile> profile_;
    std::map<std::pair<mpi::CommunicatorId, int>, LockState> locks_;  ///< By window and owner.
    double work_of_idle_loop_ = 0;
    std::size_t paused_ranks_ = 0;
    Cycle lost_before_pause_ = 0;  ///< To contention, when the last rank paused.
    Cycle lost_in_pauses_ = 0;
    int last_to_end_ = 0;
    Cycle end_ = 0;
};

}  // namespace ouro::diagnosis
