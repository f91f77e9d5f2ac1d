// Collectives among the neighbours of a topology.
#include "mpi/api/collective_call.hpp"

namespace ouro::mpi {
namespace {

/// Gives the buffer for the neighbour of that index.
using PartFor = std::function<Buffer(Session&, std::size_t)>;
using NeighbourParcels = std::vector<std::pair<int, Buffer>>;

PartFor one_part(const void* data, int count, MPI_Datatype type) {
    return [=](Session& session, std::size_t) { return session.buffer(data, count, type); };
}

PartFor equal_parts(const void* data, int count, MPI_Datatype type) {
    return [=](Session& session, std::size_t index) {
        return session.buffer(data, count, type, session.layout(type).extent() * count * static_cast<MPI_Aint>(index));
    };
}

PartFor unequal_parts(const void* data, const int counts[], const int offsets[], MPI_Datatype type) {
    return [=](Session& session, std::size_t index) {
        return session.buffer(data, counts[index], type, session.layout(type).extent() * offsets[index]);
    };
}

PartFor typed_parts(const void* data, const int counts[], const MPI_Aint offsets[], const MPI_Datatype types[]) {
    return [=](Session& session, std::size_t index) {
        return session.buffer(data, counts[index], types[index], offsets[index]);
    };
}

std::vector<int> neighbours_of(const Communicator& communicator, bool are_sources) {
    if (const auto* grid = std::get_if<Grid>(&communicator.topology)) return neighbours_in(*grid, communicator.rank);
    if (const auto* graph = std::get_if<Graph>(&communicator.topology)) return (*graph)[communicator.rank];
    const auto& graph = communicator.topology_as<DistributedGraph>();
    std::vector<int> ranks;
    for (const Edge& edge : are_sources ? graph.in : graph.out)
        ranks.push_back(are_sources ? edge.source : edge.destination);
    return ranks;
}

NeighbourParcels parcels_for(const CollectiveCall& call, const PartFor& part, bool are_sources) {
    const std::vector<int> ranks = neighbours_of(*call.communicator, are_sources);
    // On a grid, what a rank sends backwards comes to its neighbour from ahead; and both may be the same rank.
    const std::size_t flip = are_sources && std::holds_alternative<Grid>(call.communicator->topology) ? 1 : 0;
    NeighbourParcels parcels;
    for (std::size_t index = 0; index < ranks.size(); ++index) {
        if (ranks[index ^ flip] != MPI_PROC_NULL)
            parcels.emplace_back(ranks[index ^ flip], part(call.session, index ^ flip));
    }
    return parcels;
}

Task swap_with_neighbours(Team team, NeighbourParcels sends, NeighbourParcels receives) {
    for (const auto& [place, buffer] : receives) team.receive(place, buffer);
    for (const auto& [place, buffer] : sends) team.send(place, buffer);
    co_await team.all_done();
}

int call_neighbours(const CollectiveEntry& entry, const PartFor& sent, const PartFor& received) {
    return entry.run(CollectiveShape::all_to_all, {}, [&](const CollectiveCall& call) {
        return swap_with_neighbours(call.collective().team(), parcels_for(call, sent, false),
                                    parcels_for(call, received, true));
    });
}

}  // namespace

extern "C" {

int MPI_Neighbor_allgather(const void* in, int in_count, MPI_Datatype in_type, void* out, int out_count,
                           MPI_Datatype out_type, MPI_Comm comm) {
    return call_neighbours(CollectiveEntry(comm), one_part(in, in_count, in_type),
                           equal_parts(out, out_count, out_type));
}

int MPI_Ineighbor_allgather(const void* in, int in_count, MPI_Datatype in_type, void* out, int out_count,
                            MPI_Datatype out_type, MPI_Comm comm, MPI_Request* request) {
    return call_neighbours(CollectiveEntry(comm, request), one_part(in, in_count, in_type),
                           equal_parts(out, out_count, out_type));
}

int MPI_Neighbor_allgatherv(const void* in, int in_count, MPI_Datatype in_type, void* out, const int out_counts[],
                            const int out_offsets[], MPI_Datatype out_type, MPI_Comm comm) {
    return call_neighbours(CollectiveEntry(comm), one_part(in, in_count, in_type),
                           unequal_parts(out, out_counts, out_offsets, out_type));
}

int MPI_Ineighbor_allgatherv(const void* in, int in_count, MPI_Datatype in_type, void* out, const int out_counts[],
                             const int out_offsets[], MPI_Datatype out_type, MPI_Comm comm, MPI_Request* request) {
    return call_neighbours(CollectiveEntry(comm, request), one_part(in, in_count, in_type),
                           unequal_parts(out, out_counts, out_offsets, out_type));
}

int MPI_Neighbor_alltoall(const void* in, int in_count, MPI_Datatype in_type, void* out, int out_count,
                          MPI_Datatype out_type, MPI_Comm comm) {
    return call_neighbours(CollectiveEntry(comm), equal_parts(in, in_count, in_type),
                           equal_parts(out, out_count, out_type));
}

int MPI_Ineighbor_alltoall(const void* in, int in_count, MPI_Datatype in_type, void* out, int out_count,
                           MPI_Datatype out_type, MPI_Comm comm, MPI_Request* request) {
    return call_neighbours(CollectiveEntry(comm, request), equal_parts(in, in_count, in_type),
                           equal_parts(out, out_count, out_type));
}

int MPI_Neighbor_alltoallv(const void* in, const int in_counts[], const int in_offsets[], MPI_Datatype in_type,
                           void* out, const int out_counts[], const int out_offsets[], MPI_Datatype out_type,
                           MPI_Comm comm) {
    return call_neighbours(CollectiveEntry(comm), unequal_parts(in, in_counts, in_offsets, in_type),
                           unequal_parts(out, out_counts, out_offsets, out_type));
}

int MPI_Ineighbor_alltoallv(const void* in, const int in_counts[], const int in_offsets[], MPI_Datatype in_type,
                            void* out, const int out_counts[], const int out_offsets[], MPI_Datatype out_type,
                            MPI_Comm comm, MPI_Request* request) {
    return call_neighbours(CollectiveEntry(comm, request), unequal_parts(in, in_counts, in_offsets, in_type),
                           unequal_parts(out, out_counts, out_offsets, out_type));
}

int MPI_Neighbor_alltoallw(const void* in, const int in_counts[], const MPI_Aint in_offsets[],
                           const MPI_Datatype in_types[], void* out, const int out_counts[],
                           const MPI_Aint out_offsets[], const MPI_Datatype out_types[], MPI_Comm comm) {
    return call_neighbours(CollectiveEntry(comm), typed_parts(in, in_counts, in_offsets, in_types),
                           typed_parts(out, out_counts, out_offsets, out_types));
}

int MPI_Ineighbor_alltoallw(const void* in, const int in_counts[], const MPI_Aint in_offsets[],
                            const MPI_Datatype in_types[], void* out, const int out_counts[],
                            const MPI_Aint out_offsets[], const MPI_Datatype out_types[], MPI_Comm comm,
                            MPI_Request* request) {
    return call_neighbours(CollectiveEntry(comm, request), typed_parts(in, in_counts, in_offsets, in_types),
                           typed_parts(out, out_counts, out_offsets, out_types));
}
}

}  // namespace ouro::mpi
