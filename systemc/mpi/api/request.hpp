#pragma once

#include "mpi/api/session.hpp"
#include "mpi/api/status.hpp"

namespace ouro::mpi {

/// Something that a rank has started, and can wait for.
class Request {
public:
    virtual ~Request() = default;

    [[nodiscard]] virtual bool is_active() const { return true; }
    [[nodiscard]] virtual bool is_persistent() const { return false; }
    [[nodiscard]] virtual bool is_done() const = 0;
    /// As in Awaited.
    [[nodiscard]] virtual std::size_t missing(const Rank& /*rank*/) const { return 1; }
    /// Whom it waits for: "from 1".
    [[nodiscard]] virtual std::string describe() const = 0;

    /// These two need `is_done`.
    [[nodiscard]] virtual MPI_Status status() const { return empty_status; }
    /// Hands its end to the program. Throws what went wrong with it.
    virtual void complete(Session& session) = 0;

    virtual void start(Session& /*session*/) { require(false, MPI_ERR_REQUEST, "the request is not persistent"); }
    virtual void cancel(Session& /*session*/) { require(false, MPI_ERR_REQUEST, "a collective cannot be cancelled"); }
    /// The program frees it, done or not. Returns whether its handle is to stay valid.
    virtual bool abandon(Session& /*session*/) { return false; }

    /// Waits, fills in the status if there is one, and completes it.
    void wait(Session& session, MPI_Status* into = MPI_STATUS_IGNORE);
};

/// "from 1", "to 3 with tag 7"; by the ranks of MPI_COMM_WORLD.
std::string describe_peer(const Match& match, bool is_send);
inline std::string describe_peer(const Transfer& transfer) {
    return describe_peer(transfer.match, transfer.is_send);
}
/// "from 1 and to 2", leaving out all but the first few.
std::string joined_peers(std::vector<std::string> peers);

}  // namespace ouro::mpi
