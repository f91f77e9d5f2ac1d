#pragma once

#include <deque>
#include <map>

#include "mpi/api/mpi_error.hpp"
#include "mpi/process/rank.hpp"

namespace ouro::mpi {

/// Memory of this rank that others may reach, with its lock.
struct Exposure {
    struct Claim {
        int rank;
        std::uint32_t ticket;
        bool is_exclusive;
    };

    /// By their start. A window that is not dynamic has one, and counts offsets from there.
    std::map<std::uintptr_t, std::size_t> regions;
    std::uintptr_t base = 0;
    std::deque<Claim> waiting;
    int holders = 0;
    bool is_held_exclusively = false;
    std::map<int, int> errors;  ///< By origin, to be reported with the next answer.
};

/// Counts the answers that an origin has yet to get.
struct Expectation {
    std::size_t answers = 0;
    int error = MPI_SUCCESS;
};
using Expectations = std::vector<std::shared_ptr<Expectation>>;

/// A window of another rank, or of this one.
struct Target {
    int rank;  ///< In MPI_COMM_WORLD.
    std::uint32_t exposure;
};

/// One put, get or atomic operation.
struct Access {
    MPI_Op op;          ///< MPI_REPLACE for a put, MPI_NO_OP for a get, and MPI_OP_NULL for a compare and swap.
    MPI_Datatype kind;  ///< Of the values, which are never split between packets.
    std::size_t value_bytes;
    Buffer in;
    Buffer places;                 ///< Its pointers are offsets in the target.
    std::optional<Buffer> result;  ///< For what was there before.
};

/// Both ends of one-sided communication. It is part of the node's message engine: a target is served in no time of its
/// core's, whatever its program is doing. Packets between two ranks keep their order, so an answer confirms all before.
class OneSidedEngine {
public:
    explicit OneSidedEngine(Rank& rank) : rank_(rank) {}

    std::uint32_t expose(const std::shared_ptr<Exposure>& exposure);
    void withdraw(std::uint32_t exposure) { exposures_.erase(exposure); }

    /// The data has been copied when it returns.
    void access(const Target& target, const Access& access, const Expectations& expectations);
    void lock(const Target& target, bool is_exclusive, const Expectations& expectations);
    void unlock(const Target& target, const Expectations& expectations);
    void flush(const Target& target, const Expectations& expectations);

    /// A packet has arrived from that rank.
    void serve(int source, Tail packet);

private:
    enum class Kind : std::uint8_t { access, lock_shared, lock_exclusive, unlock, flush, answer };

    /// An access goes on with its runs, and then with its data. An answer goes on with what was fetched.
    struct Header {
        Kind kind;
        std::uint8_t op_or_error = 0;
        std::uint16_t runs = 0;
        std::uint32_t exposure = 0;
        std::uint32_t ticket = 0;  ///< 0 if no answer is wanted.
        MPI_Datatype value_kind = MPI_DATATYPE_NULL;
    };

    /// Pieces of one length, evenly spaced.
    struct Run {
        std::uint64_t offset;
        std::uint16_t length;
        std::uint16_t count = 1;
        std::int32_t stride = 0;
    };

    struct Ticket {
        Expectations expectations;
        Buffer result;
        std::size_t position;
    };

    static std::vector<Run> runs_of(const std::vector<Bytes>& pieces);
    std::uint32_t add_ticket(const Expectations& expectations, Buffer result = {}, std::size_t position = 0);
    void ask(const Target& target, Kind kind, const Expectations& expectations);
    void answer(Exposure& exposure, int origin, std::uint32_t ticket, Tail fetched = {});
    void take_answer(const Header& header, Tail fetched);
    void apply(Exposure& exposure, int origin, const Header& header, Tail rest);
    void grant_lock(Exposure& exposure);

    Rank& rank_;
    std::map<std::uint32_t, std::shared_ptr<Exposure>> exposures_;
    std::uint32_t last_exposure_ = 0;
    std::unordered_map<std::uint32_t, Ticket> tickets_;
    std::uint32_t last_ticket_ = 0;
};

}  // namespace ouro::mpi
