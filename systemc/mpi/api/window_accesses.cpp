// Puts, gets and atomic operations.
#include "mpi/api/call.hpp"
#include "mpi/api/predefined_types.hpp"
#include "mpi/api/request.hpp"
#include "mpi/api/window.hpp"

namespace ouro::mpi {
namespace {

struct AccessRequest final : Request {
    [[nodiscard]] bool is_done() const override { return expectation->answers == 0; }
    [[nodiscard]] std::string describe() const override { return "for a window's target"; }
    void complete(Session& /*session*/) override {}

    std::shared_ptr<Expectation> expectation = std::make_shared<Expectation>();
};

struct Items {
    const void* data;
    int count;
    MPI_Datatype type;
};

struct Destination {
    MPI_Win win;
    int rank;
    MPI_Aint displacement;
    int count;
    MPI_Datatype type;
    std::optional<MPI_Request*> request;
};

/// Without `op` it only moves bytes.
Access access_for(Session& session, const Window& window, const Destination& to, std::optional<Items> in,
                  std::optional<Items> out, std::optional<MPI_Op> op) {
    Access access{op.value_or(in ? MPI_REPLACE : MPI_NO_OP), MPI_BYTE, 1};
    access.places = window.places(to.rank, to.displacement, to.count, to.type);
    if (in && access.op != MPI_NO_OP) access.in = session.buffer(in->data, in->count, in->type);
    if (out) access.result = session.buffer(out->data, out->count, out->type);
    const bool sizes_agree = (access.op == MPI_NO_OP || access.in.size() == access.places.size()) &&
                             (!out || access.result->size() >= access.places.size());
    require(sizes_agree, MPI_ERR_TYPE, "the origin's counts and datatypes do not make the target's {} bytes",
            access.places.size());
    if (!op || access.places.size() == 0) return access;
    const auto kind = session.layout(to.type).kind();
    require(kind.has_value(), MPI_ERR_TYPE, "the target's values are not all of one predefined datatype");
    require(access.op == MPI_REPLACE || access.op == MPI_NO_OP || predefined_operation(access.op, *kind), MPI_ERR_OP,
            "the operation is not predefined for this datatype");
    access.kind = *kind;
    access.value_bytes = session.layout(*kind).size();
    return access;
}

int call_access(const Destination& to, std::optional<Items> in, std::optional<Items> out, std::optional<MPI_Op> op = {},
                const Entry& entry = Entry()) {
    const auto body = [&](Session& session) {
        const auto window = session.window(to.win);
        const auto request = std::make_shared<AccessRequest>();
        if (to.request) given(*to.request);
        if (to.rank != MPI_PROC_NULL)
            request->expectation = window->access(to.rank, access_for(session, *window, to, in, out, op));
        if (to.request) **to.request = session.requests.add(request);
    };
    return timed_call(body, entry);
}

}  // namespace

extern "C" {

int MPI_Put(const void* in, int in_count, MPI_Datatype in_type, int rank, MPI_Aint displacement, int count,
            MPI_Datatype type, MPI_Win win) {
    return call_access({win, rank, displacement, count, type}, Items{in, in_count, in_type}, {});
}

int MPI_Rput(const void* in, int in_count, MPI_Datatype in_type, int rank, MPI_Aint displacement, int count,
             MPI_Datatype type, MPI_Win win, MPI_Request* request) {
    return call_access({win, rank, displacement, count, type, request}, Items{in, in_count, in_type}, {});
}

int MPI_Get(void* out, int out_count, MPI_Datatype out_type, int rank, MPI_Aint displacement, int count,
            MPI_Datatype type, MPI_Win win) {
    return call_access({win, rank, displacement, count, type}, {}, Items{out, out_count, out_type});
}

int MPI_Rget(void* out, int out_count, MPI_Datatype out_type, int rank, MPI_Aint displacement, int count,
             MPI_Datatype type, MPI_Win win, MPI_Request* request) {
    return call_access({win, rank, displacement, count, type, request}, {}, Items{out, out_count, out_type});
}

int MPI_Accumulate(const void* in, int in_count, MPI_Datatype in_type, int rank, MPI_Aint displacement, int count,
                   MPI_Datatype type, MPI_Op op, MPI_Win win) {
    return call_access({win, rank, displacement, count, type}, Items{in, in_count, in_type}, {}, op);
}

int MPI_Raccumulate(const void* in, int in_count, MPI_Datatype in_type, int rank, MPI_Aint displacement, int count,
                    MPI_Datatype type, MPI_Op op, MPI_Win win, MPI_Request* request) {
    return call_access({win, rank, displacement, count, type, request}, Items{in, in_count, in_type}, {}, op);
}

int MPI_Get_accumulate(const void* in, int in_count, MPI_Datatype in_type, void* out, int out_count,
                       MPI_Datatype out_type, int rank, MPI_Aint displacement, int count, MPI_Datatype type, MPI_Op op,
                       MPI_Win win) {
    return call_access({win, rank, displacement, count, type}, Items{in, in_count, in_type},
                       Items{out, out_count, out_type}, op);
}

int MPI_Rget_accumulate(const void* in, int in_count, MPI_Datatype in_type, void* out, int out_count,
                        MPI_Datatype out_type, int rank, MPI_Aint displacement, int count, MPI_Datatype type, MPI_Op op,
                        MPI_Win win, MPI_Request* request) {
    return call_access({win, rank, displacement, count, type, request}, Items{in, in_count, in_type},
                       Items{out, out_count, out_type}, op);
}

int MPI_Fetch_and_op(const void* in, void* out, MPI_Datatype type, int rank, MPI_Aint displacement, MPI_Op op,
                     MPI_Win win) {
    return call_access({win, rank, displacement, 1, type}, Items{in, 1, type}, Items{out, 1, type}, op);
}

int MPI_Compare_and_swap(const void* in, const void* expected, void* out, MPI_Datatype type, int rank,
                         MPI_Aint displacement, MPI_Win win) {
    return timed_call([&](Session& session) {
        const auto window = session.window(win);
        require(session.types.is_predefined(type), MPI_ERR_TYPE, "the datatype is not a predefined one");
        if (rank == MPI_PROC_NULL) return;
        const std::size_t size = session.layout(type).size();
        const Buffer both = Buffer::allocate(2 * size);
        session.buffer(in, 1, type).read(0, both.bytes());
        session.buffer(expected, 1, type).read(0, both.bytes().subspan(size));
        window->access(rank, {MPI_OP_NULL, type, size, both, window->places(rank, displacement, 1, type),
                              session.buffer(out, 1, type)});
    });
}
}

}  // namespace ouro::mpi
