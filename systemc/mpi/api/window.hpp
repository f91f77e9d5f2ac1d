#pragma once

#include <set>

#include "mpi/api/one_sided_engine.hpp"
#include "mpi/api/session.hpp"

namespace ouro::mpi {

/// One rank's part in a window: what it exposes, and its epochs. Ranks are those of its group. All but the constructor
/// throw MPI_ERR_RMA_SYNC in the wrong epoch.
class Window {
public:
    /// What each rank tells all others.
    struct Part {
        MPI_Aint size;
        int unit;
        std::uint32_t exposure;
    };

    /// A collective on `own`, which is the window's alone.
    Window(Session& session, CommunicatorPointer own, int flavor, void* base, MPI_Aint size, int unit);
    /// A collective.
    void close();

    /// Where `count` items lie in a target, as `Access` wants it. Throws if they lie outside its part.
    [[nodiscard]] Buffer places(int target, MPI_Aint displacement, int count, MPI_Datatype type) const;
    /// Returns what a fetch waits for.
    std::shared_ptr<Expectation> access(int target, const Access& access);

    void fence(int assertions);
    void post(const Group& origins, int assertions);
    void start(const Group& targets, int assertions);
    void complete();
    bool await_origins(Flag flag);

    void lock(int target, bool is_exclusive, int assertions);
    void unlock(int target);
    void lock_all(int assertions);
    void unlock_all();
    /// None is all. A local one waits only for what was fetched.
    void flush(std::optional<int> target, bool is_local);
    void require_lock(std::optional<int> target) const;

    const CommunicatorPointer communicator;
    const int flavor;
    const std::shared_ptr<Exposure> exposure = std::make_shared<Exposure>();
    std::vector<Part> parts;
    std::map<int, MPI_Aint> predefined_attributes;
    std::shared_ptr<void> memory;  ///< If the library has allocated it. That of a shared window holds all parts.

private:
    enum class Hold : std::uint8_t { granted, unchecked };

    [[nodiscard]] Target target_at(int rank) const { return {communicator->world_rank(rank), parts[rank].exposure}; }
    [[nodiscard]] std::vector<int> ranks_of(const Group& group) const;
    void acquire(int target, bool is_exclusive);
    void release(int target);
    void confirm(int target);
    void confirm_all();
    void await_answers(bool reports_errors = true);
    void await_post(int target);
    void signal(int rank, int tag);
    TransferPointer expect_signal(int rank, int tag);

    Session& session_;
    const std::shared_ptr<Expectation> answers_ = std::make_shared<Expectation>();
    std::set<int> unconfirmed_;  ///< Targets that have not answered the last write.
    bool is_fenced_ = false;
    std::map<int, Hold> locks_;
    std::optional<Hold> lock_on_all_;
    std::optional<std::map<int, TransferPointer>> started_;  ///< Each target, with its signal until that has come.
    std::optional<std::vector<TransferPointer>> posted_;     ///< The origins' signals.
};

}  // namespace ouro::mpi
