#include "mpi/runtime/rank_process.hpp"

#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <array>
#include <cerrno>
#include <csignal>

namespace ouro::mpi {

RankProcess::RankProcess(pid_t id, Descriptor socket, LineRelay out, LineRelay errors)
    : id_(id), socket_(std::move(socket)), out_(std::move(out)), errors_(std::move(errors)) {}

RankProcess::~RankProcess() {
    kill();
    if (is_child() && !status_) waitpid(id_, nullptr, 0);
}

void RankProcess::kill() {
    if (is_child() && !status_) ::kill(id_, SIGKILL);
}

void RankProcess::pass_all_output() {
    out_.pass_all();
    errors_.pass_all();
}

bool RankProcess::wait_until_readable(int descriptor, int milliseconds) {
    // The socket is looked at first, so all that the rank wrote before its batch shows in the pipes.
    std::array<pollfd, 3> watched{{{descriptor, POLLIN, 0}, {out_.pipe(), POLLIN, 0}, {errors_.pipe(), POLLIN, 0}}};
    if (poll(watched.data(), watched.size(), milliseconds) == 0 && reads_terminal) pass_all_output();
    if (watched[1].revents != 0) out_.pass_lines();
    if (watched[2].revents != 0) errors_.pass_lines();
    return watched[0].revents != 0;
}

Batch RankProcess::receive() {
    constexpr int milliseconds_between_looks = 100;
    static std::array<std::byte, frame_bytes> frame;
    while (goes_on()) {
        if (!wait_until_readable(socket_.get(), milliseconds_between_looks)) continue;
        const ssize_t bytes = recv(socket_.get(), frame.data(), frame.size(), 0);
        if (bytes < 0 && (errno == EINTR || errno == ECONNRESET)) continue;
        is_parked_ = true;
        return {frame.begin(), frame.begin() + std::max<ssize_t>(bytes, 0)};
    }
    return {};
}

Batch RankProcess::next_batch() {
    if (early_batches_.empty()) return receive();
    Batch batch = std::move(early_batches_.front());
    early_batches_.pop_front();
    return batch;
}

Batch RankProcess::last_words() {
    if (early_batches_.empty() && !(is_parked_ && wait_until_readable(socket_.get(), 0))) return {};
    return next_batch();
}

void RankProcess::send_notices() {
    if (!is_parked_) early_batches_.push_back(receive());
    const Tail frame = notices_.take();
    while (is_parked_ && send(socket_.get(), frame.data(), frame.size(), MSG_NOSIGNAL) < 0 && errno == EINTR) {
    }
}

void RankProcess::resume(const notice::Resume& resume) {
    tell(resume);
    send_notices();
    is_parked_ = false;
}

std::vector<std::byte> RankProcess::answer() {
    send_notices();
    Batch batch = receive();
    std::vector<std::byte> answer;
    if (ends_in<command::Answer>(batch)) {
        read_frame<Command>(batch, [&](const auto&, Tail tail) { answer.assign(tail.begin(), tail.end()); });
    } else if (!batch.empty()) {
        early_batches_.push_back(std::move(batch));
    }
    return answer;
}

std::optional<int> RankProcess::status() {
    if (int status = 0; is_child() && !status_ && waitpid(id_, &status, WNOHANG) == id_) status_ = status;
    return status_;
}

std::optional<int> RankProcess::wait_for_end() {
    if (!is_child()) return 0;
    while (!status() && goes_on()) {
        if (int status = 0; out_.pipe() >= 0 || errors_.pipe() >= 0) {
            wait_until_readable(-1, 10);
        } else if (waitpid(id_, &status, 0) == id_) {
            status_ = status;
        }
    }
    return status_;
}

}  // namespace ouro::mpi
