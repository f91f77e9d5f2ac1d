// Collectives that move data among all ranks.
#include "mpi/api/collective_call.hpp"

namespace ouro::mpi {
namespace {

/// What a rank sends when its receive buffer is also the source.
Parcels copies_of(const CollectiveCall& call, const Parcels& parcels) {
    Parcels copies;
    for (const Buffer& parcel : parcels)
        call.collective().team().copy(parcel, copies.emplace_back(Buffer::allocate(parcel.size())));
    return copies;
}

int call_barrier(const CollectiveEntry& entry) {
    return entry.run(CollectiveShape::barrier, {}, [&](const CollectiveCall& call) {
        return call.is_between_groups() ? barrier_between_groups(call.collective()) : barrier(call.collective());
    });
}

int call_allgather(const CollectiveEntry& entry, const void* in, int in_count, MPI_Datatype in_type, void* out,
                   int out_count, MPI_Datatype out_type) {
    return entry.run(CollectiveShape::all_to_all, {}, [&](const CollectiveCall& call) {
        const Buffer own =
            call.is_in_place(in) ? call.own_part(out, out_count, out_type) : call.session.buffer(in, in_count, in_type);
        if (!call.is_between_groups() && !call.is_in_place(in))
            require_apart(own, call.own_part(out, out_count, out_type));
        if (!call.is_between_groups()) return allgather(call.collective(), own, call.whole(out, out_count, out_type));
        return call.exchange_with_peers(Parcels(call.peer_count(), own), call.parts(out, out_count, out_type));
    });
}

int call_allgatherv(const CollectiveEntry& entry, const void* in, int in_count, MPI_Datatype in_type, void* out,
                    const int out_counts[], const int out_offsets[], MPI_Datatype out_type) {
    return entry.run(CollectiveShape::all_to_all, {}, [&](const CollectiveCall& call) {
        Parcels receives = call.parts(out, out_counts, out_offsets, out_type);
        const Buffer own =
            call.is_in_place(in) ? receives[call.communicator->rank] : call.session.buffer(in, in_count, in_type);
        if (!call.is_between_groups() && !call.is_in_place(in)) require_apart(own, receives[call.communicator->rank]);
        if (!call.is_between_groups()) return allgather_unequal(call.collective(), own, std::move(receives));
        return call.exchange_with_peers(Parcels(call.peer_count(), own), std::move(receives));
    });
}

int call_alltoall(const CollectiveEntry& entry, const void* in, int in_count, MPI_Datatype in_type, void* out,
                  int out_count, MPI_Datatype out_type) {
    return entry.run(CollectiveShape::all_to_all, {}, [&](const CollectiveCall& call) {
        Parcels receives = call.parts(out, out_count, out_type);
        Parcels sends = call.is_in_place(in) ? copies_of(call, receives) : call.parts(in, in_count, in_type);
        if (call.is_between_groups()) return call.exchange_with_peers(std::move(sends), std::move(receives));
        require_apart(sends.front(), receives.front());
        return all_to_all(call.collective().team(), std::move(sends), std::move(receives));
    });
}

int call_alltoallv(const CollectiveEntry& entry, const void* in, const int in_counts[], const int in_offsets[],
                   MPI_Datatype in_type, void* out, const int out_counts[], const int out_offsets[],
                   MPI_Datatype out_type) {
    return entry.run(CollectiveShape::all_to_all, {}, [&](const CollectiveCall& call) {
        Parcels receives = call.parts(out, out_counts, out_offsets, out_type);
        Parcels sends =
            call.is_in_place(in) ? copies_of(call, receives) : call.parts(in, in_counts, in_offsets, in_type);
        return call.exchange_with_peers(std::move(sends), std::move(receives));
    });
}

int call_alltoallw(const CollectiveEntry& entry, const void* in, const int in_counts[], const int in_offsets[],
                   const MPI_Datatype in_types[], void* out, const int out_counts[], const int out_offsets[],
                   const MPI_Datatype out_types[]) {
    return entry.run(CollectiveShape::all_to_all, {}, [&](const CollectiveCall& call) {
        Parcels receives = call.parts(out, out_counts, out_offsets, out_types);
        Parcels sends =
            call.is_in_place(in) ? copies_of(call, receives) : call.parts(in, in_counts, in_offsets, in_types);
        return call.exchange_with_peers(std::move(sends), std::move(receives));
    });
}

}  // namespace

extern "C" {

int MPI_Barrier(MPI_Comm comm) {
    return call_barrier(CollectiveEntry(comm));
}

int MPI_Ibarrier(MPI_Comm comm, MPI_Request* request) {
    return call_barrier(CollectiveEntry(comm, request));
}

int MPI_Allgather(const void* in, int in_count, MPI_Datatype in_type, void* out, int out_count, MPI_Datatype out_type,
                  MPI_Comm comm) {
    return call_allgather(CollectiveEntry(comm), in, in_count, in_type, out, out_count, out_type);
}

int MPI_Iallgather(const void* in, int in_count, MPI_Datatype in_type, void* out, int out_count, MPI_Datatype out_type,
                   MPI_Comm comm, MPI_Request* request) {
    return call_allgather(CollectiveEntry(comm, request), in, in_count, in_type, out, out_count, out_type);
}

int MPI_Allgatherv(const void* in, int in_count, MPI_Datatype in_type, void* out, const int out_counts[],
                   const int out_offsets[], MPI_Datatype out_type, MPI_Comm comm) {
    return call_allgatherv(CollectiveEntry(comm), in, in_count, in_type, out, out_counts, out_offsets, out_type);
}

int MPI_Iallgatherv(const void* in, int in_count, MPI_Datatype in_type, void* out, const int out_counts[],
                    const int out_offsets[], MPI_Datatype out_type, MPI_Comm comm, MPI_Request* request) {
    return call_allgatherv(CollectiveEntry(comm, request), in, in_count, in_type, out, out_counts, out_offsets,
                           out_type);
}

int MPI_Alltoall(const void* in, int in_count, MPI_Datatype in_type, void* out, int out_count, MPI_Datatype out_type,
                 MPI_Comm comm) {
    return call_alltoall(CollectiveEntry(comm), in, in_count, in_type, out, out_count, out_type);
}

int MPI_Ialltoall(const void* in, int in_count, MPI_Datatype in_type, void* out, int out_count, MPI_Datatype out_type,
                  MPI_Comm comm, MPI_Request* request) {
    return call_alltoall(CollectiveEntry(comm, request), in, in_count, in_type, out, out_count, out_type);
}

int MPI_Alltoallv(const void* in, const int in_counts[], const int in_offsets[], MPI_Datatype in_type, void* out,
                  const int out_counts[], const int out_offsets[], MPI_Datatype out_type, MPI_Comm comm) {
    return call_alltoallv(CollectiveEntry(comm), in, in_counts, in_offsets, in_type, out, out_counts, out_offsets,
                          out_type);
}

int MPI_Ialltoallv(const void* in, const int in_counts[], const int in_offsets[], MPI_Datatype in_type, void* out,
                   const int out_counts[], const int out_offsets[], MPI_Datatype out_type, MPI_Comm comm,
                   MPI_Request* request) {
    return call_alltoallv(CollectiveEntry(comm, request), in, in_counts, in_offsets, in_type, out, out_counts,
                          out_offsets, out_type);
}

int MPI_Alltoallw(const void* in, const int in_counts[], const int in_offsets[], const MPI_Datatype in_types[],
                  void* out, const int out_counts[], const int out_offsets[], const MPI_Datatype out_types[],
                  MPI_Comm comm) {
    return call_alltoallw(CollectiveEntry(comm), in, in_counts, in_offsets, in_types, out, out_counts, out_offsets,
                          out_types);
}

int MPI_Ialltoallw(const void* in, const int in_counts[], const int in_offsets[], const MPI_Datatype in_types[],
                   void* out, const int out_counts[], const int out_offsets[], const MPI_Datatype out_types[],
                   MPI_Comm comm, MPI_Request* request) {
    return call_alltoallw(CollectiveEntry(comm, request), in, in_counts, in_offsets, in_types, out, out_counts,
                          out_offsets, out_types);
}
}

}  // namespace ouro::mpi
