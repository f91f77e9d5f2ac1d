#pragma once

#include <pthread.h>

#include <atomic>
#include <functional>
#include <list>
#include <memory>
#include <string>
#include <unordered_map>

#include "mpi/common/buffer.hpp"
#include "mpi/common/group.hpp"
#include "mpi/common/spin_watch.hpp"
#include "mpi/process/code_places.hpp"
#include "mpi/process/meter.hpp"

namespace ouro::mpi {

/// A send or a receive under way.
struct Transfer {
    Handle handle;
    bool is_send;
    Match match;  ///< A receive's takes the message's peer and tag.
    Buffer buffer;
    std::size_t bytes = 0;  ///< Of the message; more than a receive's buffer holds if it is truncated.
    bool done = false;
    bool cancelled = false;
};

using TransferPointer = std::shared_ptr<Transfer>;

/// What a call waits for.
struct Awaited {
    std::function<bool()> is_done;
    std::function<std::string()> describe;  ///< "from 1", for the report of a deadlock.
    /// No fewer transfers have yet to end, if that is known. It spares the host from asking after each.
    std::function<std::size_t()> missing;
    std::optional<Match> probe;  ///< What `Rank::found` is to look for.
};

/// This process, as a rank of the simulated machine. It is never destroyed.
class Rank final : private Link::Server {
public:
    /// While one lives, the library is at work and not the program: it is not timed or interrupted, and keeps `errno`.
    class Service {
    public:
        explicit Service(Rank& rank);
        Service(const Service&) = delete;
        Service& operator=(const Service&) = delete;
        ~Service();

    private:
        Rank& rank_;
        bool was_in_program_;
        int programs_errno_;
    };

    /// Null until this process has joined a run, and in a child that it forks.
    static Rank* current() { return current_; }
    /// Becomes the current one.
    static void join(int socket);
    static void leave_in_child();

    [[nodiscard]] const notice::Welcome& settings() const { return settings_; }
    [[nodiscard]] int number() const { return settings_.rank; }
    /// By rank.
    [[nodiscard]] const std::vector<Node>& nodes() const { return nodes_; }
    [[nodiscard]] Node node() const { return nodes_[number()]; }
    [[nodiscard]] bool is_own_thread() const { return pthread_equal(pthread_self(), thread_) != 0; }
    [[nodiscard]] double cycles_per_second() const { return settings_.clock_mhz * 1e6; }

    // Time, in rank.cpp.

    void on_countdown(std::int64_t& countdown, const void* place);
    void on_timer(const void* place);
    Cycle read_clock();
    void sleep(double cycles);
    void set_phase(bool is_watched);
    /// Runs a function of the program's within a call.
    void run_program_code(const std::function<void()>& code);

    void initialize();
    /// These two, and all messages, need a Service.
    void enter(std::string_view name, const void* return_address);
    void leave();
    void work_on(std::size_t bytes);
    void finalize();

    void exit(int code);
    /// Ends the run with "rank 3 `what` (its place) at cycle 120: `why`". Any thread may.
    [[noreturn]] void fail(std::string_view what, std::string_view why, int exit_code = 1);
    [[noreturn]] void crash(int signal, bool overflows_stack);

    // Messages, in transfers.cpp.

    /// A short one that the caller `will_wait` for is done at once: the simulator does the waiting, at `settle`.
    TransferPointer send(const Match& to, CommunicatorId communicator, Buffer buffer, bool synchronous, bool will_wait);
    void settle();
    /// With `probed`, of the message that `show_found` has set aside.
    TransferPointer receive(const Match& from, Buffer buffer, Handle probed = 0);
    /// To the rest of the group.
    TransferPointer multicast(const Group& group, const Match& to, CommunicatorId communicator, Buffer buffer);
    TransferPointer receive_multicast(const Group& group, const Match& from, Buffer buffer);
    /// It is a receive if this rank gets the result, which replaces `data`.
    TransferPointer combine(const Group& group, const Match& operation, const Combining& combining, Bytes data);
    /// It may be too late.
    void cancel(const Transfer& transfer);
    /// Each of the program's own transfers is released once: when it is handed its end, or gives up its request.
    void release(const Transfer& transfer, bool is_completed);

    /// What the probe of the running `wait_for` or `poll` has found.
    [[nodiscard]] const std::optional<Envelope>& found() const { return found_; }
    /// The program is told of it. Returns the message's handle if it is to be set aside.
    Handle show_found(bool sets_aside);

    /// A packet of one-sided communication.
    void post(const command::Post& post, Tail packet);
    /// The same, from within `serve_one_sided`.
    void reply(const command::Post& post, std::vector<std::byte> packet) {
        replies_.emplace_back(post, std::move(packet));
    }
    /// It is called for each such packet that arrives, wherever the rank is parked.
    std::function<void(int source, Tail packet)> serve_one_sided;
    /// The program may now watch its memory for what other ranks put there, so it must not run far ahead.
    void expose_memory() { has_exposed_memory_ = true; }
    /// It shares memory with other ranks, so the order in which they run on the host matters.
    void stay_in_step() { link_.stays_in_step = true; }

    /// The index of the method that suits the job.
    int choose(const Group& group, const JobOutline& job);
    /// For commands that only observers need.
    template <typename SomeCommand>
    void tell_observers(const SomeCommand& command, Tail tail = {}) {
        if (!settings_.is_observed) return;
        const Service service(*this);
        link_.post(command, tail);
    }

    /// `step` is called within this rank's calls, whenever something has happened, until it returns true.
    void run_in_background(std::function<bool()> step);
    [[nodiscard]] std::size_t tasks_in_background() const { return background_.size(); }
    /// Brings `done` of all transfers up to date.
    void look_for_news();
    void wait_for(const Awaited& awaited);
    /// Lets a little time pass if it is not done.
    bool poll(const Awaited& awaited);

private:
    explicit Rank(int socket) : link_(socket, *this) {}

    void serve(const notice::Welcome& welcome, Tail nodes) override;
    void serve(const notice::Write& write, Tail data) override;
    void serve(const notice::Read& read, Tail) override;
    void serve(const notice::Describe& describe, Tail peers) override;
    void serve(const notice::Serve& packet, Tail bytes) override;
    void serve(const notice::MoreReplies& more, Tail) override;
    void serve(const notice::Done& done, Tail) override;

    /// Hands over the batch, with `command` at its end, and waits until simulated time has caught up.
    template <typename SomeCommand>
    notice::Resume ask(const SomeCommand& command, Tail tail = {}) {
        link_.post(command, tail);
        return catch_up();
    }
    notice::Resume catch_up();
    [[nodiscard]] double cycles_of(std::uint64_t blocks) const;
    [[nodiscard]] double unpaid_cycles() const;
    void pay_for_blocks();
    void take_sample(const void* place, std::uint64_t blocks);
    void end_slice_if_due();
    void stop_computing();
    template <typename LastWords>
    [[noreturn]] void end_run(LastWords words, Tail tail);
    void pass_time(Cycle cycles);
    TransferPointer start(bool is_send, const Match& match, Buffer buffer);
    void hear_news(const Awaited& awaited, std::size_t transfers);

    static inline Rank* current_ = nullptr;

    Link link_;
    CodePlaces places_{link_};
    Meter meter_;
    notice::Welcome settings_{};
    std::vector<Node> nodes_;
    std::vector<int> node_mates_;  ///< The ranks of its node, itself included.
    pthread_t thread_ = pthread_self();
    std::atomic<bool> is_in_program_ = false;

    std::optional<Cycle> now_ = 0;  ///< None while only the simulator knows how long something has taken.
    std::atomic<Cycle> last_clock_read_ = 0;
    std::uint64_t paid_blocks_ = 0;
    double cycle_fraction_ = 0;
    std::array<std::uint8_t, 4096> samples_by_place_{};
    SpinWatch clock_reads_{16, 100};
    bool has_read_clock_ = false;

    Handle last_handle_ = 0;
    std::unordered_map<Handle, TransferPointer> transfers_;  ///< Those that are not done.
    std::list<std::function<bool()>> background_;
    const Awaited* awaited_ = nullptr;
    std::optional<Envelope> found_;
    std::optional<Match> last_probe_;
    std::list<std::pair<command::Post, std::vector<std::byte>>> replies_;
    bool has_exposed_memory_ = false;
    bool is_settled_ = true;
    int free_polls_ = 0;
    std::uint64_t news_ = 0;
};

}  // namespace ouro::mpi
