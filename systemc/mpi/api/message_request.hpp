#pragma once

#include "mpi/api/request.hpp"

namespace ouro::mpi {

/// A ready send is a standard one.
enum class Mode : std::uint8_t { receive, standard, buffered, synchronous };

/// What the program's rank and tag mean to the mailbox; none for MPI_PROC_NULL. Throws.
std::optional<Match> match_for(const Communicator& communicator, int peer, int tag, bool is_receive);
MPI_Status status_of(const Communicator& communicator, const Match& from, std::size_t bytes);

/// One send or receive. It does nothing until it is started.
class MessageRequest final : public Request {
public:
    MessageRequest(Session& session, Mode mode, const void* data, int count, MPI_Datatype type, int peer, int tag,
                   MPI_Comm comm);
    /// A receive of what MPI_Mprobe has found. It starts at once.
    MessageRequest(Session& session, void* data, int count, MPI_Datatype type, MPI_Message& message);

    void make_persistent() { is_persistent_ = true; }
    /// The call that starts it also waits for it.
    void make_blocking() { is_blocking_ = true; }
    /// A send then leaves the program's buffer free.
    void copy_data(Session& session);

    [[nodiscard]] bool is_active() const override { return is_active_; }
    [[nodiscard]] bool is_persistent() const override { return is_persistent_; }
    [[nodiscard]] bool is_done() const override;
    [[nodiscard]] std::string describe() const override { return describe_peer(*transfer_); }
    [[nodiscard]] MPI_Status status() const override;
    void complete(Session& session) override;
    void start(Session& session) override;
    void cancel(Session& session) override;
    bool abandon(Session& session) override;

private:
    [[nodiscard]] Buffer copied_data(Session& session) const;
    void start_buffered(Session& session);

    Mode mode_;
    CommunicatorPointer communicator_;
    Buffer buffer_;
    std::optional<Match> match_;
    TransferPointer transfer_;
    bool is_persistent_ = false;
    bool is_blocking_ = false;
    bool is_active_ = false;
    bool is_cancelling_ = false;
};

}  // namespace ouro::mpi
