#include "mpi/api/window.hpp"

#include "mpi/api/library_collectives.hpp"
#include "mpi/api/request.hpp"

namespace ouro::mpi {
namespace {

constexpr int posted_tag = 0;
constexpr int completed_tag = 1;

void require_epoch(bool is_right, std::string_view why) {
    require(is_right, MPI_ERR_RMA_SYNC, "{}", why);
}

}  // namespace

Window::Window(Session& session, CommunicatorPointer own, int own_flavor, void* base, MPI_Aint size, int unit)
    : communicator(std::move(own)),
      flavor(own_flavor),
      predefined_attributes{{MPI_WIN_BASE, std::bit_cast<MPI_Aint>(base)},
                            {MPI_WIN_SIZE, size},
                            {MPI_WIN_DISP_UNIT, unit},
                            {MPI_WIN_CREATE_FLAVOR, flavor},
                            {MPI_WIN_MODEL, MPI_WIN_UNIFIED}},
      session_(session) {
    exposure->base = std::bit_cast<std::uintptr_t>(base);
    if (size > 0) exposure->regions[exposure->base] = size;
    parts = gather_all(session, communicator, Part{size, unit, session.engine().expose(exposure)});
}

void Window::close() {
    require_epoch(locks_.empty() && !lock_on_all_ && !started_ && !posted_,
                  "the window has an epoch that is still open");
    confirm_all();
    await_answers(false);
    meet(session_, communicator);
    session_.engine().withdraw(parts[communicator->rank].exposure);
}

Buffer Window::places(int target, MPI_Aint displacement, int count, MPI_Datatype type) const {
    (void)communicator->world_rank(target);
    const auto found = session_.types[type];
    require(found->is_committed, MPI_ERR_TYPE, "the datatype is not committed; call MPI_Type_commit first");
    const Datatype& layout = *found->layout;
    if (checked_count(count) == 0 || layout.size() == 0) return {};
    const Part& part = parts[target];
    if (flavor != MPI_WIN_FLAVOR_DYNAMIC) {
        const long double last_item = static_cast<long double>(count - 1) * layout.extent();
        const long double first =
            static_cast<long double>(displacement) * part.unit + layout.true_lower() + std::min(last_item, 0.0L);
        const long double end = first + layout.true_extent() + std::abs(last_item);
        require(first >= 0 && end <= part.size, MPI_ERR_RMA_RANGE,
                "bytes {:.0f} to {:.0f} lie outside rank {}'s window of {}", static_cast<double>(first),
                static_cast<double>(end - 1), target, part.size);
    }
    return {std::bit_cast<const void*>(displacement * part.unit), static_cast<std::size_t>(count), found->layout};
}

std::shared_ptr<Expectation> Window::access(int target, const Access& access) {
    if (lock_on_all_ == Hold::granted && !locks_.contains(target)) acquire(target, false);
    if (started_ && started_->contains(target)) {
        await_post(target);
    } else {
        require(is_fenced_ || lock_on_all_ || locks_.contains(target), MPI_ERR_RMA_SYNC,
                "no epoch is open to rank {}; call MPI_Win_fence, MPI_Win_start or MPI_Win_lock first", target);
    }
    auto own = std::make_shared<Expectation>();
    if (!access.in.is_contiguous()) session_.rank.work_on(access.in.size());
    session_.engine().access(target_at(target), access, {answers_, own});
    if (!access.result) unconfirmed_.insert(target);
    return own;
}

void Window::confirm(int target) {
    if (unconfirmed_.erase(target) > 0) session_.engine().flush(target_at(target), {answers_});
}

void Window::confirm_all() {
    while (!unconfirmed_.empty()) confirm(*unconfirmed_.begin());
}

void Window::await_answers(bool reports_errors) {
    session_.rank.wait_for({[this] { return answers_->answers == 0; }, [] { return "for a window's target"; }});
    if (!reports_errors) return;
    require(std::exchange(answers_->error, MPI_SUCCESS) == MPI_SUCCESS, MPI_ERR_RMA_RANGE,
            "an access lay outside the memory that its target has attached");
}

void Window::fence(int assertions) {
    require_epoch(locks_.empty() && !lock_on_all_ && !started_ && !posted_, "another kind of epoch is open");
    confirm_all();
    // The others must not be left waiting by an error.
    await_answers(false);
    meet(session_, communicator);
    is_fenced_ = (assertions & MPI_MODE_NOSUCCEED) == 0;
    await_answers();
}

std::vector<int> Window::ranks_of(const Group& group) const {
    std::vector<int> ranks;
    for (const int member : group.members()) {
        const auto place = communicator->group->place_of(member);
        require(place.has_value(), MPI_ERR_GROUP, "rank {} of the group has no part in the window", ranks.size());
        ranks.push_back(*place);
    }
    return ranks;
}

void Window::signal(int rank, int tag) {
    const auto send = session_.rank.send({communicator->world_rank(rank), communicator->context, tag}, communicator->id,
                                         {}, false, true);
    session_.rank.settle();
    session_.rank.release(*send, true);
}

TransferPointer Window::expect_signal(int rank, int tag) {
    return session_.rank.receive({communicator->world_rank(rank), communicator->context, tag}, {});
}

void Window::post(const Group& origins, int assertions) {
    require_epoch(!posted_, "the window is already posted");
    const std::vector<int> ranks = ranks_of(origins);
    posted_.emplace();
    for (const int origin : ranks) {
        posted_->push_back(expect_signal(origin, completed_tag));
        if ((assertions & MPI_MODE_NOCHECK) == 0) signal(origin, posted_tag);
    }
}

void Window::start(const Group& targets, int assertions) {
    require_epoch(locks_.empty() && !lock_on_all_ && !started_, "an epoch of access is already open");
    const std::vector<int> ranks = ranks_of(targets);
    is_fenced_ = false;
    started_.emplace();
    for (const int target : ranks) {
        (*started_)[target] = (assertions & MPI_MODE_NOCHECK) == 0 ? expect_signal(target, posted_tag) : nullptr;
    }
    // Loads and stores will not wait by themselves.
    if (flavor == MPI_WIN_FLAVOR_SHARED) {
        for (const int target : ranks) await_post(target);
    }
}

void Window::await_post(int target) {
    const TransferPointer signal = std::exchange(started_.value().at(target), nullptr);
    if (!signal) return;
    session_.rank.wait_for(
        {[&] { return signal->done; }, [&] { return fmt::format("for {} to post", signal->match.peer); }});
    session_.rank.release(*signal, true);
}

void Window::complete() {
    require_epoch(started_.has_value(), "MPI_Win_start has not been called");
    for (const auto& entry : *started_) {
        await_post(entry.first);
        // Only there can a write fail at its target.
        if (flavor == MPI_WIN_FLAVOR_DYNAMIC) confirm(entry.first);
        // It arrives after the accesses, and the target serves them first.
        signal(entry.first, completed_tag);
    }
    started_.reset();
    unconfirmed_.clear();
    await_answers();
}

bool Window::await_origins(Flag flag) {
    require_epoch(posted_.has_value(), "MPI_Win_post has not been called");
    const auto open = [this] { return std::ranges::find(*posted_, false, &Transfer::done); };
    if (!session_.wait_or_test(
            {[&] { return open() == posted_->end(); }, [&] { return fmt::format("for {}", (*open())->match.peer); }},
            flag))
        return false;
    for (const auto& signal : *posted_) session_.rank.release(*signal, true);
    posted_.reset();
    return true;
}

}  // namespace ouro::mpi
