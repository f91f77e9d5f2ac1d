#pragma once

#include <functional>
#include <list>
#include <memory>
#include <string>
#include <systemc>

#include "mpi/loader/process.hpp"
#include "mpi/runtime/group.hpp"
#include "mpi/runtime/mailbox.hpp"
#include "mpi/runtime/rank_totals.hpp"
#include "mpi/runtime/spin_watch.hpp"

namespace ouro::mpi {

class Machine;

/// What the MPI library above holds for a rank.
struct LibraryState {
    virtual ~LibraryState() = default;

    bool is_finalized = false;
};

/// What a call waits for.
struct Awaited {
    std::function<bool()> is_done;
    std::function<std::string()> describe;  ///< "from 1", for the report of a deadlock.
};

/// A thread that runs one copy of the program, and pays for what it does in its core's time.
///
/// The program's code runs ahead of the simulation. Its blocks are paid for when it next communicates.
class Rank : public sc_core::sc_module {
public:
    SC_HAS_PROCESS(Rank);
    Rank(const sc_core::sc_module_name& name, Machine& machine, Core& core, int number);

    /// The one whose thread runs, or null.
    static Rank* current() { return current_; }

    [[nodiscard]] int number() const { return mailbox_.rank(); }
    [[nodiscard]] Machine& machine() const { return machine_; }
    [[nodiscard]] Node node() const { return options_.placement.nodes[number()]; }
    [[nodiscard]] Mailbox& mailbox() { return mailbox_; }
    [[nodiscard]] Process& process() { return process_; }
    [[nodiscard]] const RankTotals& totals() const { return totals_; }
    [[nodiscard]] const CallRecord& call() const { return call_; }
    [[nodiscard]] Cycle now() const;

    /// The program has run another thousand blocks or so.
    void tick(const void* program_counter);
    Cycle read_clock();
    void sleep(double cycles);
    void work_on(std::size_t bytes);

    /// All that follows needs a call. Returns the one that it interrupts, for `leave`.
    CallRecord enter(std::string_view name, Address site);
    void leave(const CallRecord& interrupted);

    TransferPointer send(const Match& to, CommunicatorId communicator, Buffer buffer, bool synchronous = false);
    /// With `message`, one that was taken from the mailbox.
    TransferPointer receive(const Match& from, Buffer buffer, std::optional<MpiPacket> message = {});
    /// To the rest of the group.
    TransferPointer multicast(const Group& group, const Match& to, CommunicatorId communicator, Plan plan,
                              Buffer buffer);
    TransferPointer receive_multicast(const Group& group, const Match& from, Buffer buffer);

    /// `step` is called within this rank's calls, whenever something has happened, until it returns true.
    void run_in_background(std::function<bool()> step);
    void wait_for(const Awaited& awaited);
    /// Lets a little time pass if it is not done.
    bool poll(const Awaited& awaited);

    [[noreturn]] void exit(int code);
    /// Ends the run with "rank 3 `what` (`site`) at cycle 120: `why`".
    [[noreturn]] void fail(std::string_view what, Address site, std::string_view why, int exit_code = 1);
    [[nodiscard]] std::string failure_text(std::string_view what, Address site, std::string_view why) const;

    [[nodiscard]] bool has_ended() const { return has_ended_; }
    /// "waits in MPI_Recv from 1 (ring.c:22)".
    [[nodiscard]] std::string activity() const;
    /// True if only another rank can get it going again.
    [[nodiscard]] bool is_stuck() const;
    [[nodiscard]] bool overflows_stack(const void* address) const;

    std::unique_ptr<LibraryState> library;  ///< From MPI_Init on.

private:
    void run();
    template <typename... Trigger>
    void suspend(const Trigger&... trigger);
    void sleep_until(Cycle cycle);
    [[noreturn]] void halt();

    [[nodiscard]] std::uint64_t blocks() const;
    [[nodiscard]] double unpaid_cycles() const;
    /// Returns the cycles that it took of the core.
    Cycle work(double cycles_at_full_speed);
    void pay_for_blocks();
    TransferPointer start_send(const Match& to, Buffer buffer, CommunicatorId communicator,
                               std::span<const int> destinations, bool is_multicast);
    void make_progress();
    void pause_after_vain_poll();
    [[nodiscard]] std::string describe(const Awaited& awaited) const;

    static inline Rank* current_ = nullptr;

    Machine& machine_;
    const MpiOptions& options_;
    Core& core_;
    Mailbox mailbox_;
    Process process_;
    RankTotals totals_;
    CallRecord call_;
    std::list<std::function<bool()>> background_;
    const Awaited* awaited_ = nullptr;
    std::uint64_t granted_blocks_ = 0;  ///< All that the shim's countdown has been given.
    double cycle_fraction_ = 0;
    SpinWatch clock_reads_{16, 100};
    SpinWatch polls_{64, 10'000};
    Cycle last_clock_read_ = 0;
    Cycle first_vain_poll_ = 0;
    std::string polled_for_;
    bool is_asleep_ = false;
    bool is_blocked_ = false;
    bool has_ended_ = false;
    const std::byte* stack_top_ = nullptr;
};

}  // namespace ouro::mpi
