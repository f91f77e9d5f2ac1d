#pragma once

#include <array>

#include "mpi/common/frame.hpp"
#include "mpi/common/protocol.hpp"

namespace ouro::mpi {

/// A rank's end of the socket to the simulator. See common/protocol.hpp. It never allocates.
class Link {
public:
    /// Serves the notices that come while the rank is parked.
    class Server {
    public:
        virtual void serve(const notice::Welcome& welcome, Tail nodes) = 0;
        virtual void serve(const notice::Write& write, Tail data) = 0;
        virtual void serve(const notice::Read& read, Tail) = 0;
        virtual void serve(const notice::Describe& describe, Tail) = 0;
        virtual void serve(const notice::Done& done, Tail) = 0;

    protected:
        ~Server() = default;
    };

    Link(int socket, Server& server) : socket_(socket), server_(server) {}

    [[nodiscard]] int socket() const { return socket_; }

    /// Returns the tail, for the caller to fill.
    template <typename SomeCommand>
    std::span<std::byte> post(const SomeCommand& command, std::size_t tail_bytes) {
        if (!commands_.has_room_for(tail_bytes)) proceed();
        return commands_.add(command, tail_bytes);
    }
    template <typename SomeCommand>
    void post(const SomeCommand& command, Tail tail = {}) {
        std::ranges::copy(tail, post(command, tail.size()).begin());
    }
    /// Hands over the batch, which a command that ends one must end, and parks.
    notice::Resume exchange();
    void proceed();
    /// Sends what was posted: an answer.
    void send();
    /// Sends what was posted, and waits for the end.
    [[noreturn]] void send_last_words();

    /// The process ends with it if the simulator has gone.
    int exit_code_if_alone = 1;

private:
    Tail receive();

    int socket_;
    Server& server_;
    // Untouched, they take no memory.
    std::array<std::byte, frame_bytes> command_memory_;
    std::array<std::byte, frame_bytes> notice_memory_;
    FrameWriter<Command> commands_{command_memory_};
};

}  // namespace ouro::mpi
