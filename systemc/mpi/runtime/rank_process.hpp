#pragma once

#include <sys/types.h>

#include <functional>
#include <list>
#include <memory>
#include <optional>

#include "mpi/common/frame.hpp"
#include "mpi/common/protocol.hpp"
#include "mpi/runtime/line_relay.hpp"

namespace ouro::mpi {

using Batch = std::vector<std::byte>;

/// The simulator's end of one rank's process: its socket and its output. See common/protocol.hpp.
///
/// Output is read only while the simulator waits for that rank, so lines come in the same order in every run.
class RankProcess {
public:
    /// With an `id` of 0 the process is no child of this one, and is neither waited for nor killed.
    RankProcess(pid_t id, Descriptor socket, LineRelay out, LineRelay errors);
    RankProcess(const RankProcess&) = delete;
    RankProcess& operator=(const RankProcess&) = delete;
    ~RankProcess();

    /// Empty if the process has no more to say, or `goes_on` was false.
    Batch next_batch();
    /// One that it has sent out of turn, as it failed; empty if there is none.
    Batch last_words();
    void resume(const notice::Resume& resume = {});

    /// It reaches the rank before the next `resume` or `ask` does.
    template <typename SomeNotice>
    void tell(const SomeNotice& notice, Tail tail = {}) {
        if (!notices_.has_room_for(tail.size())) send_notices();
        notices_.add(notice, tail);
    }
    /// Lets a rank that is running finish its batch first. Returns the answer's tail; empty if the rank has failed.
    template <typename SomeNotice>
    std::vector<std::byte> ask(const SomeNotice& notice, Tail tail = {}) {
        tell(notice, tail);
        return answer();
    }

    [[nodiscard]] bool is_child() const { return id_ != 0; }
    /// Its status, as `waitpid` gives it, if it has ended.
    std::optional<int> status();
    /// The same; none only if `goes_on` was false.
    std::optional<int> wait_for_end();
    void kill();
    void pass_all_output();

    /// Asked now and then during a wait.
    std::function<bool()> goes_on = [] { return true; };
    /// It may be showing a prompt when it falls silent.
    bool reads_terminal = false;

private:
    /// Passes output on meanwhile. False if the time runs out first.
    bool wait_until_readable(int descriptor, int milliseconds);
    Batch receive();
    void send_notices();
    std::vector<std::byte> answer();

    pid_t id_;
    Descriptor socket_;
    LineRelay out_;
    LineRelay errors_;
    std::unique_ptr<std::byte[]> notice_memory_{new std::byte[frame_bytes]};
    FrameWriter<Notice> notices_{{notice_memory_.get(), frame_bytes}};
    std::list<Batch> early_batches_;
    bool is_parked_ = false;
    std::optional<int> status_;
};

/// Whether the last command of a batch is of that kind.
template <typename SomeCommand>
bool ends_in(const Batch& batch) {
    bool is_that = false;
    read_frame<Command>(batch, [&]<typename Any>(const Any&, Tail) { is_that = std::is_same_v<Any, SomeCommand>; });
    return is_that;
}

}  // namespace ouro::mpi
