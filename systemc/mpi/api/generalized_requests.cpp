// Requests that the program itself completes.
#include "mpi/api/call.hpp"
#include "mpi/api/request.hpp"

namespace ouro::mpi {
namespace {

struct GeneralizedRequest final : Request {
    [[nodiscard]] bool is_done() const override { return done; }
    [[nodiscard]] std::string describe() const override { return "for MPI_Grequest_complete"; }
    [[nodiscard]] MPI_Status status() const override {
        MPI_Status status = empty_status;
        check(query(state, &status));
        return status;
    }
    void complete(Session& /*session*/) override { check(release(state)); }
    void cancel(Session& /*session*/) override { check(withdraw(state, done)); }
    bool abandon(Session& session) override {
        complete(session);
        is_freed = true;
        return !done;
    }

    static void check(int code) { require(code == MPI_SUCCESS, code, "the request's own function failed"); }

    MPI_Grequest_query_function* query = nullptr;
    MPI_Grequest_free_function* release = nullptr;
    MPI_Grequest_cancel_function* withdraw = nullptr;
    void* state = nullptr;
    bool done = false;
    bool is_freed = false;
};

}  // namespace

extern "C" {

int MPI_Grequest_start(MPI_Grequest_query_function* query, MPI_Grequest_free_function* release,
                       MPI_Grequest_cancel_function* cancel, void* state, MPI_Request* request) {
    return local_call([&](Session& session) {
        auto started = std::make_shared<GeneralizedRequest>();
        started->query = query;
        started->release = release;
        started->withdraw = cancel;
        started->state = state;
        given(request) = session.requests.add(std::move(started));
    });
}

int MPI_Grequest_complete(MPI_Request request) {
    return local_call([&](Session& session) {
        auto* found = dynamic_cast<GeneralizedRequest*>(session.requests[request].get());
        require(found != nullptr, MPI_ERR_REQUEST, "the request is not from MPI_Grequest_start");
        found->done = true;
        if (found->is_freed) session.requests.remove(request);
    });
}
}

}  // namespace ouro::mpi
