// Collectives that combine the ranks' data.
#include "mpi/api/collective_call.hpp"

namespace ouro::mpi {
namespace {

struct Operands {
    Operands(const CollectiveCall& call, const void* from, MPI_Count from_count, void* to, int to_count,
             MPI_Datatype type, MPI_Op op)
        : reduction(call.session.reduction(op, type)),
          in(call.session.buffer(call.is_in_place(from) ? to : from, from_count, type)),
          out(call.session.buffer(to, to_count, type)) {
        if (!call.is_in_place(from)) require_apart(in, out);
    }

    Reduction reduction;
    Buffer in;
    Buffer out;
};

Task reduce_and_scatter(const CollectiveCall& call, const void* in, void* out, std::span<const int> counts,
                        MPI_Datatype type, MPI_Op op) {
    std::vector<std::size_t> offsets(1);
    MPI_Count total = 0;
    for (const int count : counts) {
        total += static_cast<MPI_Count>(checked_count(count));
        offsets.push_back(total * call.session.layout(type).size());
    }
    const Operands operands(call, in, total, out, counts[call.communicator->rank], type, op);
    const auto algorithm = call.is_between_groups() ? reduce_scatter_between_groups : reduce_scatter;
    return algorithm(call.collective(), operands.in, operands.out, std::move(offsets), operands.reduction);
}

Task prefix_reduce(const CollectiveCall& call, const void* in, void* out, int count, MPI_Datatype type, MPI_Op op,
                   bool inclusive) {
    call.communicator->require_one_group();
    const bool has_result = inclusive || call.communicator->rank > 0 || out != nullptr;
    const Operands operands(call, in, count, out, has_result ? count : 0, type, op);
    return scan(call.collective(), operands.in, operands.out, operands.reduction, inclusive);
}

int call_reduce(const CollectiveEntry& entry, const void* in, void* out, int count, MPI_Datatype type, MPI_Op op,
                int root) {
    return entry.run(CollectiveShape::all_to_one, root, [&](const CollectiveCall& call) {
        require(call.is_root() || in != MPI_IN_PLACE, MPI_ERR_BUFFER, "only the root may give MPI_IN_PLACE");
        const bool contributes = !call.is_between_groups() || !call.is_root();
        const Operands operands(call, in, contributes ? count : 0, out, call.is_root() ? count : 0, type, op);
        if (!call.is_between_groups())
            return reduce(call.collective(), operands.in, operands.out, operands.reduction, root);
        if (contributes) return reduce_to_other_group(call.collective(), operands.in, operands.reduction, root);
        Parcels from_leader(call.peer_count());
        from_leader.front() = operands.out;
        return call.exchange_with_peers({}, std::move(from_leader));
    });
}

int call_allreduce(const CollectiveEntry& entry, const void* in, void* out, int count, MPI_Datatype type, MPI_Op op) {
    return entry.run(CollectiveShape::all_to_all, {}, [&](const CollectiveCall& call) {
        const Operands operands(call, in, count, out, count, type, op);
        const auto algorithm = call.is_between_groups() ? allreduce_between_groups : allreduce;
        return algorithm(call.collective(), operands.in, operands.out, operands.reduction);
    });
}

int call_reduce_scatter(const CollectiveEntry& entry, const void* in, void* out, const int counts[], MPI_Datatype type,
                        MPI_Op op) {
    return entry.run(CollectiveShape::all_to_all, {}, [&](const CollectiveCall& call) {
        return reduce_and_scatter(call, in, out, std::span(counts, call.communicator->group->size()), type, op);
    });
}

int call_reduce_scatter_block(const CollectiveEntry& entry, const void* in, void* out, int count, MPI_Datatype type,
                              MPI_Op op) {
    return entry.run(CollectiveShape::all_to_all, {}, [&](const CollectiveCall& call) {
        return reduce_and_scatter(call, in, out, std::vector(call.communicator->group->size(), count), type, op);
    });
}

int call_scan(const CollectiveEntry& entry, const void* in, void* out, int count, MPI_Datatype type, MPI_Op op) {
    return entry.run(CollectiveShape::prefix, {},
                     [&](const CollectiveCall& call) { return prefix_reduce(call, in, out, count, type, op, true); });
}

int call_exscan(const CollectiveEntry& entry, const void* in, void* out, int count, MPI_Datatype type, MPI_Op op) {
    return entry.run(CollectiveShape::prefix, {},
                     [&](const CollectiveCall& call) { return prefix_reduce(call, in, out, count, type, op, false); });
}

}  // namespace

extern "C" {

int MPI_Reduce(const void* in, void* out, int count, MPI_Datatype type, MPI_Op op, int root, MPI_Comm comm) {
    return call_reduce(CollectiveEntry(comm), in, out, count, type, op, root);
}

int MPI_Ireduce(const void* in, void* out, int count, MPI_Datatype type, MPI_Op op, int root, MPI_Comm comm,
                MPI_Request* request) {
    return call_reduce(CollectiveEntry(comm, request), in, out, count, type, op, root);
}

int MPI_Allreduce(const void* in, void* out, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm) {
    return call_allreduce(CollectiveEntry(comm), in, out, count, type, op);
}

int MPI_Iallreduce(const void* in, void* out, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm,
                   MPI_Request* request) {
    return call_allreduce(CollectiveEntry(comm, request), in, out, count, type, op);
}

int MPI_Reduce_scatter(const void* in, void* out, const int counts[], MPI_Datatype type, MPI_Op op, MPI_Comm comm) {
    return call_reduce_scatter(CollectiveEntry(comm), in, out, counts, type, op);
}

int MPI_Ireduce_scatter(const void* in, void* out, const int counts[], MPI_Datatype type, MPI_Op op, MPI_Comm comm,
                        MPI_Request* request) {
    return call_reduce_scatter(CollectiveEntry(comm, request), in, out, counts, type, op);
}

int MPI_Reduce_scatter_block(const void* in, void* out, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm) {
    return call_reduce_scatter_block(CollectiveEntry(comm), in, out, count, type, op);
}

int MPI_Ireduce_scatter_block(const void* in, void* out, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm,
                              MPI_Request* request) {
    return call_reduce_scatter_block(CollectiveEntry(comm, request), in, out, count, type, op);
}

int MPI_Scan(const void* in, void* out, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm) {
    return call_scan(CollectiveEntry(comm), in, out, count, type, op);
}

int MPI_Iscan(const void* in, void* out, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm, MPI_Request* request) {
    return call_scan(CollectiveEntry(comm, request), in, out, count, type, op);
}

int MPI_Exscan(const void* in, void* out, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm) {
    return call_exscan(CollectiveEntry(comm), in, out, count, type, op);
}

int MPI_Iexscan(const void* in, void* out, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm,
                MPI_Request* request) {
    return call_exscan(CollectiveEntry(comm, request), in, out, count, type, op);
}
}

}  // namespace ouro::mpi
