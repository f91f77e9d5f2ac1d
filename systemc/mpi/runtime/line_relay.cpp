#include "mpi/runtime/line_relay.hpp"

#include <poll.h>

#include <array>
#include <cerrno>
#include <string_view>

namespace ouro::mpi {

void LineRelay::pass_lines() {
    constexpr std::size_t longest_line = 1 << 20;
    static std::array<char, 1 << 16> chunk;  // As much as a pipe holds.
    if (!pipe_.is_open()) return;
    const ssize_t bytes = read(pipe(), chunk.data(), chunk.size());
    if (bytes == 0) pipe_ = Descriptor();
    if (bytes <= 0) return;
    const std::string_view fresh(chunk.data(), bytes);
    held_ += fresh;
    const std::size_t unfinished = fresh.size() - (fresh.rfind('\n') + 1);
    if (unfinished < fresh.size()) pass(held_.size() - unfinished);
    if (held_.size() > longest_line) pass(held_.size());
}

void LineRelay::pass_all() {
    pass_lines();
    pass(held_.size());
}

void LineRelay::pass(std::size_t bytes) {
    for (std::size_t done = 0; done < bytes && sink_.error == 0;) {
        const ssize_t written = write(sink_.descriptor, &held_[done], bytes - done);
        if (written >= 0) {
            done += written;
        } else if (errno == EAGAIN || errno == EINTR) {
            pollfd room{sink_.descriptor, POLLOUT, 0};
            poll(&room, 1, -1);
        } else {
            sink_.error = errno;
        }
    }
    held_.erase(0, bytes);
}

}  // namespace ouro::mpi
