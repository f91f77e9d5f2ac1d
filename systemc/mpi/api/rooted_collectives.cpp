// Collectives that move data to or from one rank.
#include "mpi/api/collective_call.hpp"

namespace ouro::mpi {
namespace {

Task gather_parts(const CollectiveCall& call, const void* in, int count, MPI_Datatype type, Parcels out) {
    const bool sends = !call.is_root() || !(call.is_between_groups() || call.is_in_place(in));
    return call.exchange_with_peers(sends ? call.for_root(call.session.buffer(in, count, type)) : Parcels(),
                                    std::move(out));
}

Task scatter_parts(const CollectiveCall& call, Parcels in, void* out, int count, MPI_Datatype type) {
    const bool receives = !call.is_root() || !(call.is_between_groups() || call.is_in_place(out));
    return call.exchange_with_peers(std::move(in),
                                    receives ? call.for_root(call.session.buffer(out, count, type)) : Parcels());
}

int call_bcast(const CollectiveEntry& entry, void* data, int count, MPI_Datatype type, int root) {
    return entry.run(CollectiveShape::one_to_all, root, [&](const CollectiveCall& call) {
        const Buffer buffer = call.session.buffer(data, count, type);
        if (!call.is_between_groups()) return broadcast(call.collective(), buffer, root);
        if (!call.is_root()) return broadcast_from_other_group(call.collective(), buffer, root);
        Parcels to_leader(call.peer_count());
        to_leader.front() = buffer;
        return call.exchange_with_peers(std::move(to_leader), {});
    });
}

int call_gather(const CollectiveEntry& entry, const void* in, int in_count, MPI_Datatype in_type, void* out,
                int out_count, MPI_Datatype out_type, int root) {
    return entry.run(CollectiveShape::all_to_one, root, [&](const CollectiveCall& call) {
        if (call.is_between_groups()) {
            return gather_parts(call, in, in_count, in_type,
                                call.is_root() ? call.parts(out, out_count, out_type) : Parcels());
        }
        if (!call.is_root()) return gather(call.collective(), call.session.buffer(in, in_count, in_type), {}, root);
        const Buffer own =
            call.is_in_place(in) ? call.own_part(out, out_count, out_type) : call.session.buffer(in, in_count, in_type);
        if (!call.is_in_place(in)) require_apart(own, call.own_part(out, out_count, out_type));
        return gather(call.collective(), own, call.whole(out, out_count, out_type), root);
    });
}

int call_gatherv(const CollectiveEntry& entry, const void* in, int in_count, MPI_Datatype in_type, void* out,
                 const int out_counts[], const int out_offsets[], MPI_Datatype out_type, int root) {
    return entry.run(CollectiveShape::all_to_one, root, [&](const CollectiveCall& call) {
        return gather_parts(call, in, in_count, in_type,
                            call.is_root() ? call.parts(out, out_counts, out_offsets, out_type) : Parcels());
    });
}

int call_scatter(const CollectiveEntry& entry, const void* in, int in_count, MPI_Datatype in_type, void* out,
                 int out_count, MPI_Datatype out_type, int root) {
    return entry.run(CollectiveShape::one_to_all, root, [&](const CollectiveCall& call) {
        if (call.is_between_groups()) {
            return scatter_parts(call, call.is_root() ? call.parts(in, in_count, in_type) : Parcels(), out, out_count,
                                 out_type);
        }
        if (!call.is_root()) return scatter(call.collective(), {}, call.session.buffer(out, out_count, out_type), root);
        const Buffer own = call.is_in_place(out) ? Buffer() : call.session.buffer(out, out_count, out_type);
        require_apart(call.own_part(in, in_count, in_type), own);
        return scatter(call.collective(), call.whole(in, in_count, in_type), own, root);
    });
}

int call_scatterv(const CollectiveEntry& entry, const void* in, const int in_counts[], const int in_offsets[],
                  MPI_Datatype in_type, void* out, int out_count, MPI_Datatype out_type, int root) {
    return entry.run(CollectiveShape::one_to_all, root, [&](const CollectiveCall& call) {
        return scatter_parts(call, call.is_root() ? call.parts(in, in_counts, in_offsets, in_type) : Parcels(), out,
                             out_count, out_type);
    });
}

}  // namespace

extern "C" {

int MPI_Bcast(void* data, int count, MPI_Datatype type, int root, MPI_Comm comm) {
    return call_bcast(CollectiveEntry(comm), data, count, type, root);
}

int MPI_Ibcast(void* data, int count, MPI_Datatype type, int root, MPI_Comm comm, MPI_Request* request) {
    return call_bcast(CollectiveEntry(comm, request), data, count, type, root);
}

int MPI_Gather(const void* in, int in_count, MPI_Datatype in_type, void* out, int out_count, MPI_Datatype out_type,
               int root, MPI_Comm comm) {
    return call_gather(CollectiveEntry(comm), in, in_count, in_type, out, out_count, out_type, root);
}

int MPI_Igather(const void* in, int in_count, MPI_Datatype in_type, void* out, int out_count, MPI_Datatype out_type,
                int root, MPI_Comm comm, MPI_Request* request) {
    return call_gather(CollectiveEntry(comm, request), in, in_count, in_type, out, out_count, out_type, root);
}

int MPI_Gatherv(const void* in, int in_count, MPI_Datatype in_type, void* out, const int out_counts[],
                const int out_offsets[], MPI_Datatype out_type, int root, MPI_Comm comm) {
    return call_gatherv(CollectiveEntry(comm), in, in_count, in_type, out, out_counts, out_offsets, out_type, root);
}

int MPI_Igatherv(const void* in, int in_count, MPI_Datatype in_type, void* out, const int out_counts[],
                 const int out_offsets[], MPI_Datatype out_type, int root, MPI_Comm comm, MPI_Request* request) {
    return call_gatherv(CollectiveEntry(comm, request), in, in_count, in_type, out, out_counts, out_offsets, out_type,
                        root);
}

int MPI_Scatter(const void* in, int in_count, MPI_Datatype in_type, void* out, int out_count, MPI_Datatype out_type,
                int root, MPI_Comm comm) {
    return call_scatter(CollectiveEntry(comm), in, in_count, in_type, out, out_count, out_type, root);
}

int MPI_Iscatter(const void* in, int in_count, MPI_Datatype in_type, void* out, int out_count, MPI_Datatype out_type,
                 int root, MPI_Comm comm, MPI_Request* request) {
    return call_scatter(CollectiveEntry(comm, request), in, in_count, in_type, out, out_count, out_type, root);
}

int MPI_Scatterv(const void* in, const int in_counts[], const int in_offsets[], MPI_Datatype in_type, void* out,
                 int out_count, MPI_Datatype out_type, int root, MPI_Comm comm) {
    return call_scatterv(CollectiveEntry(comm), in, in_counts, in_offsets, in_type, out, out_count, out_type, root);
}

int MPI_Iscatterv(const void* in, const int in_counts[], const int in_offsets[], MPI_Datatype in_type, void* out,
                  int out_count, MPI_Datatype out_type, int root, MPI_Comm comm, MPI_Request* request) {
    return call_scatterv(CollectiveEntry(comm, request), in, in_counts, in_offsets, in_type, out, out_count, out_type,
                         root);
}
}

}  // namespace ouro::mpi
