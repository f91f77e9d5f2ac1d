// Epochs in which the target is passive.
#include "mpi/api/window.hpp"

namespace ouro::mpi {

void Window::acquire(int target, bool is_exclusive) {
    const auto grant = std::make_shared<Expectation>();
    const Target owner = target_at(target);
    session_.engine().lock(owner, is_exclusive, {grant});
    session_.rank.wait_for(
        {[&] { return grant->answers == 0; }, [&] { return fmt::format("for the lock of {}", owner.rank); }});
    session_.rank.tell_observers(command::Lock{{communicator->id, owner.rank, is_exclusive}, true});
    locks_[target] = Hold::granted;
}

void Window::release(int target) {
    if (locks_.extract(target).mapped() == Hold::unchecked) return confirm(target);
    unconfirmed_.erase(target);
    session_.rank.tell_observers(command::Lock{{communicator->id, target_at(target).rank}, false});
    session_.engine().unlock(target_at(target), {answers_});
}

void Window::lock(int target, bool is_exclusive, int assertions) {
    (void)communicator->world_rank(target);
    require(!locks_.contains(target) && !lock_on_all_ && !started_, MPI_ERR_RMA_SYNC,
            "an epoch is already open to rank {}", target);
    is_fenced_ = false;
    if ((assertions & MPI_MODE_NOCHECK) == 0) return acquire(target, is_exclusive);
    locks_[target] = Hold::unchecked;
}

void Window::unlock(int target) {
    require(locks_.contains(target) && !lock_on_all_, MPI_ERR_RMA_SYNC, "MPI_Win_lock has not been called for rank {}",
            target);
    release(target);
    await_answers();
}

// A target's lock is taken at the first access to it, unless loads and stores could reach it before.
void Window::lock_all(int assertions) {
    require(locks_.empty() && !lock_on_all_ && !started_, MPI_ERR_RMA_SYNC, "an epoch of access is already open");
    is_fenced_ = false;
    lock_on_all_ = (assertions & MPI_MODE_NOCHECK) == 0 ? Hold::granted : Hold::unchecked;
    for (int target = 0; lock_on_all_ == Hold::granted && target < std::ssize(parts); ++target) {
        if (flavor == MPI_WIN_FLAVOR_SHARED || target == communicator->rank) acquire(target, false);
    }
}

void Window::unlock_all() {
    require(lock_on_all_.has_value(), MPI_ERR_RMA_SYNC, "MPI_Win_lock_all has not been called");
    while (!locks_.empty()) release(locks_.begin()->first);
    confirm_all();
    lock_on_all_.reset();
    await_answers();
}

void Window::require_lock(std::optional<int> target) const {
    require(lock_on_all_ || (target ? locks_.contains(*target) : !locks_.empty()), MPI_ERR_RMA_SYNC,
            "it needs MPI_Win_lock or MPI_Win_lock_all first");
}

void Window::flush(std::optional<int> target, bool is_local) {
    require_lock(target);
    if (!is_local) target ? confirm(*target) : confirm_all();
    await_answers();
}

}  // namespace ouro::mpi
