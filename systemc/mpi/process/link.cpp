#include "mpi/process/link.hpp"

#include <sys/socket.h>
#include <unistd.h>
#include <valgrind/memcheck.h>

#include <cerrno>

namespace ouro::mpi {

Tail Link::receive() {
    for (;;) {
        const ssize_t bytes = recv(socket_, notice_memory_.data(), notice_memory_.size(), 0);
        if (bytes > 0) return Tail(notice_memory_).first(bytes);
        if (bytes == 0 || errno != EINTR) _exit(exit_code_if_alone);
    }
}

void Link::send() {
    const Tail frame = commands_.take();
    VALGRIND_MAKE_MEM_DEFINED(frame.data(), frame.size());  // Records have padding.
    while (::send(socket_, frame.data(), frame.size(), MSG_NOSIGNAL) < 0 && errno == EINTR) {
    }
}

notice::Resume Link::exchange() {
    send();
    std::optional<notice::Resume> resume;
    while (!resume) {
        read_frame<Notice>(receive(), [&]<typename Any>(const Any& notice, Tail tail) {
            if constexpr (std::is_same_v<Any, notice::Resume>) {
                resume = notice;
            } else {
                server_.serve(notice, tail);
            }
        });
    }
    return *resume;
}

void Link::proceed() {
    stays_in_step ? commands_.add(command::ReadClock()) : commands_.add(command::Proceed());
    exchange();
}

void Link::send_last_words() {
    send();
    shutdown(socket_, SHUT_WR);
    for (;;) receive();
}

}  // namespace ouro::mpi
