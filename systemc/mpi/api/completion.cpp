// The families of MPI_Wait and MPI_Test. A test is a wait that has a flag.
#include <numeric>

#include "mpi/api/call.hpp"
#include "mpi/api/request.hpp"

namespace ouro::mpi {
namespace {

/// For a null or inactive request. Unlike any other status, it sets MPI_ERROR too.
void store_empty_status(MPI_Status* into) {
    if (!is_ignored(into)) *into = empty_status;
}

/// The requests of one call.
class RequestList {
public:
    RequestList(Session& session, int count, MPI_Request* handles) : session_(session), handles_(handles) {
        if (count > 0) given(handles);
        for (const MPI_Request handle : std::span(handles, checked_count(count))) {
            const auto request = handle == MPI_REQUEST_NULL ? nullptr : session.requests[handle];
            active_.push_back(request && request->is_active() ? request : nullptr);
        }
    }

    [[nodiscard]] int size() const { return static_cast<int>(active_.size()); }
    [[nodiscard]] bool is_done(int index) const { return active_[index] && active_[index]->is_done(); }
    [[nodiscard]] bool has_active() const {
        return std::ranges::any_of(active_, [](const auto& request) { return request != nullptr; });
    }
    [[nodiscard]] int first_done() const {
        for (int index = 0; index < size(); ++index) {
            if (is_done(index)) return index;
        }
        return MPI_UNDEFINED;
    }

    bool await_all(Flag flag) {
        const auto all_are_done = [this] {
            while (known_done_ < size() && (!active_[known_done_] || is_done(known_done_))) ++known_done_;
            return known_done_ == size();
        };
        const auto missing = [this]() -> std::size_t {
            if (session_.rank.tasks_in_background() > 0) return 1;
            return std::ranges::count_if(active_, [](const auto& request) { return request && !request->is_done(); });
        };
        return session_.wait_or_test({all_are_done, [this] { return describe(); }, missing}, flag);
    }
    bool await_any(Flag flag) {
        const auto any_is_done = [this] { return first_done() != MPI_UNDEFINED || !has_active(); };
        return session_.wait_or_test({any_is_done, [this] { return describe(); }}, flag);
    }

    void complete(int index, MPI_Status* status) {
        const auto& request = active_[index];
        if (!request) return store_empty_status(status);
        store_status(request->status(), status);
        if (!request->is_persistent()) session_.requests.remove(handles_[index]);
        request->complete(session_);
    }

    /// Completes all of them even if some fail, and then says in each status how it went.
    void complete_several(std::span<const int> indices, MPI_Status* statuses) {
        std::vector<int> codes;
        std::string first_error;
        for (const int index : indices) {
            try {
                complete(index, is_ignored(statuses) ? MPI_STATUS_IGNORE : &statuses[codes.size()]);
                codes.push_back(MPI_SUCCESS);
            } catch (const MpiError& error) {
                codes.push_back(error.code);
                if (first_error.empty()) first_error = error.what();
            }
        }
        if (first_error.empty()) return;
        for (std::size_t index = 0; !is_ignored(statuses) && index < codes.size(); ++index)
            statuses[index].MPI_ERROR = codes[index];
        throw MpiError(MPI_ERR_IN_STATUS, first_error);
    }

private:
    [[nodiscard]] std::string describe() const {
        std::vector<std::string> peers;
        for (const auto& request : active_) {
            if (request && !request->is_done()) peers.push_back(request->describe());
        }
        return joined_peers(std::move(peers));
    }

    Session& session_;
    MPI_Request* handles_;
    std::vector<std::shared_ptr<Request>> active_;
    int known_done_ = 0;
};

int complete_any(int count, MPI_Request* handles, int* index, Flag flag, MPI_Status* status,
                 const Entry& entry = Entry()) {
    const auto body = [&](Session& session) {
        RequestList requests(session, count, handles);
        const bool is_over = requests.await_any(flag);
        const int done = is_over ? requests.first_done() : MPI_UNDEFINED;
        given(index) = done;
        if (done != MPI_UNDEFINED) return requests.complete(done, status);
        if (is_over) store_empty_status(status);
    };
    return timed_call(body, entry);
}

int complete_all(int count, MPI_Request* handles, Flag flag, MPI_Status* statuses, const Entry& entry = Entry()) {
    const auto body = [&](Session& session) {
        RequestList requests(session, count, handles);
        if (!requests.await_all(flag)) return;
        std::vector<int> indices(count);
        std::iota(indices.begin(), indices.end(), 0);
        requests.complete_several(indices, statuses);
    };
    return timed_call(body, entry);
}

int complete_some(int count, MPI_Request* handles, int* done, int* indices, Flag flag, MPI_Status* statuses,
                  const Entry& entry = Entry()) {
    const auto body = [&](Session& session) {
        RequestList requests(session, count, handles);
        given(done) = requests.has_active() ? 0 : MPI_UNDEFINED;
        if (*done == MPI_UNDEFINED) return;
        // It is to return all that have ended, and not only those that the rank has heard of.
        if (requests.first_done() != MPI_UNDEFINED) session.rank.look_for_news();
        if (!requests.await_any(flag)) return;
        for (int index = 0; index < count; ++index) {
            if (requests.is_done(index)) indices[(*done)++] = index;
        }
        requests.complete_several(std::span(indices, *done), statuses);
    };
    return timed_call(body, entry);
}

}  // namespace

extern "C" {

int MPI_Wait(MPI_Request* request, MPI_Status* status) {
    int index = 0;
    return complete_any(1, request, &index, {}, status);
}

int MPI_Test(MPI_Request* request, int* flag, MPI_Status* status) {
    int index = 0;
    return complete_any(1, request, &index, flag, status);
}

int MPI_Waitany(int count, MPI_Request requests[], int* index, MPI_Status* status) {
    return complete_any(count, requests, index, {}, status);
}

int MPI_Testany(int count, MPI_Request requests[], int* index, int* flag, MPI_Status* status) {
    return complete_any(count, requests, index, flag, status);
}

int MPI_Waitall(int count, MPI_Request requests[], MPI_Status* statuses) {
    return complete_all(count, requests, {}, statuses);
}

int MPI_Testall(int count, MPI_Request requests[], int* flag, MPI_Status* statuses) {
    return complete_all(count, requests, flag, statuses);
}

int MPI_Waitsome(int count, MPI_Request requests[], int* done, int indices[], MPI_Status* statuses) {
    return complete_some(count, requests, done, indices, {}, statuses);
}

int MPI_Testsome(int count, MPI_Request requests[], int* done, int indices[], MPI_Status* statuses) {
    int flag = 0;
    return complete_some(count, requests, done, indices, &flag, statuses);
}

int MPI_Request_get_status(MPI_Request request, int* flag, MPI_Status* status) {
    return timed_call([&](Session& session) {
        RequestList requests(session, 1, &request);
        if (!requests.await_all(flag)) return;
        if (!requests.has_active()) return store_empty_status(status);
        store_status(session.requests[request]->status(), status);
    });
}

int MPI_Start(MPI_Request* request) {
    return timed_call([&](Session& session) { session.requests[given(request)]->start(session); });
}

int MPI_Startall(int count, MPI_Request requests[]) {
    return timed_call([&](Session& session) {
        for (const MPI_Request request : std::span(requests, checked_count(count)))
            session.requests[request]->start(session);
    });
}

int MPI_Cancel(MPI_Request* request) {
    return timed_call([&](Session& session) { session.requests[given(request)]->cancel(session); });
}

int MPI_Request_free(MPI_Request* request) {
    return local_call([&](Session& session) {
        if (!session.requests[given(request)]->abandon(session)) session.requests.remove(*request);
        *request = MPI_REQUEST_NULL;
    });
}
}

}  // namespace ouro::mpi
