#pragma once

#include <map>
#include <string>
#include <systemc>
#include <unordered_map>

#include "mpi/common/spin_watch.hpp"
#include "mpi/runtime/mailbox.hpp"
#include "mpi/runtime/rank_totals.hpp"

namespace ouro::mpi {

class Machine;

/// A rank in simulated time: a thread that carries out what the rank's process has done, and pays for it on the core.
class SimulatedRank : public sc_core::sc_module {
public:
    SC_HAS_PROCESS(SimulatedRank);
    SimulatedRank(const sc_core::sc_module_name& name, Machine& machine, Core& core, RankProcess& process, int number);

    /// What the process has loaded.
    struct Greeting {
        std::vector<std::string> files;
        bool has_one_openmp_thread = false;
    };
    /// Waits until the process has reached the MPI library. Throws if it ends instead.
    Greeting greeting();
    void welcome(Compute compute);

    [[nodiscard]] int number() const { return mailbox_.rank(); }
    [[nodiscard]] const RankTotals& totals() const { return totals_; }
    [[nodiscard]] bool has_ended() const { return has_ended_; }
    /// True if only another rank can get it going again.
    [[nodiscard]] bool is_stuck() const;
    /// "waits in MPI_Recv from 1 (ring.c:22)".
    std::string activity();

    /// These two fail the run for what has befallen the process out of its turn.
    void check_it_lives();
    void hear_last_words();

private:
    // Its life, in simulated_rank.cpp.
    void run();
    void end(int exit_code, Address site);
    void end_as_process_does();
    /// Ends the run with "rank 3 `what` (`site`) at cycle 120: `why`".
    void fail(std::string_view what, Address site, std::string_view why, int exit_code = 1);
    [[nodiscard]] Address shared_address(Address own) const;
    [[nodiscard]] std::string whereabouts();
    void carry_out(const command::Hello& hello, Tail files);
    void carry_out(const command::Module& module, Tail path);
    void carry_out(const command::Init& init, Tail);
    void carry_out(const command::Finalize& finalize, Tail);
    void carry_out(const command::Exit& exit, Tail);
    void carry_out(const command::Fail& failure, Tail texts);
    void carry_out(const command::Crash& crash, Tail);
    void carry_out(const command::Proceed& /*proceed*/, Tail) {}
    void carry_out(const command::Answer& /*answer*/, Tail) {}

    // Its time, in rank_time.cpp.
    [[nodiscard]] Cycle now() const;
    void sleep_until(Cycle cycle);
    /// Returns the cycles that it took of the core.
    Cycle work(double cycles_at_full_speed);
    void pay_overheads(std::uint64_t messages);
    void pay_dues();
    void carry_out(const command::Computed& computed, Tail);
    void carry_out(const command::Sample& sample, Tail stack);
    void carry_out(const command::Work& work, Tail);
    void carry_out(const command::Sleep& sleep, Tail);
    void carry_out(const command::Phase& phase, Tail);
    void carry_out(const command::ReadClock& read, Tail);
    void carry_out(const command::Enter& enter, Tail name);
    void carry_out(const command::Leave& leave, Tail);
    void carry_out(const command::Settle& settle, Tail);
    void carry_out(const command::Await& await, Tail);
    void carry_out(const command::PollInVain& poll, Tail);

    // Its messages, in rank_messages.cpp.
    void count_sent(std::span<const int> destinations, std::size_t bytes);
    ShipmentPointer start_send(RemoteBuffer buffer, const Match& to, CommunicatorId communicator,
                               std::span<const int> destinations, bool is_multicast);
    ShipmentPointer start_receive(const BufferOutline& buffer, const Match& from);
    void carry_out(const command::Send& send, Tail data);
    void carry_out(const command::Multicast& multicast, Tail receivers);
    void carry_out(const command::Receive& receive, Tail);
    void carry_out(const command::ReceiveMulticast& receive, Tail);
    void carry_out(const command::Combine& combine, Tail members_and_data);
    void carry_out(const command::Cancel& cancel, Tail);
    void carry_out(const command::Release& release, Tail);
    void carry_out(const command::Found& found, Tail);
    void send_one_sided(PacketKind kind, const command::Post& post, Tail packet);
    void serve_one_sided(int source, Tail packet);
    void carry_out(const command::Post& post, Tail packet);
    void carry_out(const command::Lock& lock, Tail);
    void carry_out(const command::Choose& choose, Tail members);
    void carry_out(const command::CommunicatorCreated& created, Tail members);
    void carry_out(const command::CollectiveEntered& entered, Tail);
    void carry_out(const command::CollectiveCompleted& completed, Tail);

    Machine& machine_;
    const MpiOptions& options_;
    Core& core_;
    RankProcess& process_;
    Mailbox mailbox_;
    RankTotals totals_;
    std::vector<std::size_t> modules_{0};  ///< The run's number for each of the process's own.

    CallRecord call_;
    std::vector<CallRecord> interrupted_calls_;             ///< The program's own operations may call MPI.
    std::unordered_map<Handle, ShipmentPointer> requests_;  ///< Those of the program's own sends and receives.
    std::map<Handle, MpiPacket> set_aside_;
    std::map<std::pair<CommunicatorId, std::uint64_t>, CallRecord> collective_calls_;

    double cycle_fraction_ = 0;
    Cycle lag_ = 0;  ///< Behind the simulation, since MPI_Finalize.
    SpinWatch polls_{0, 0};
    std::uint64_t told_changes_ = 0;
    std::string polled_for_;
    bool watches_clock_ = false;
    bool is_asleep_ = false;
    bool is_blocked_ = false;
    bool is_initialized_ = false;
    bool is_finalized_ = false;
    bool has_ended_ = false;
};

}  // namespace ouro::mpi
