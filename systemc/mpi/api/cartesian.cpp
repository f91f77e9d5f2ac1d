// Cartesian topologies.
#include "mpi/api/call.hpp"
#include "mpi/api/new_communicators.hpp"
#include "mpi/api/reordering.hpp"

namespace ouro::mpi {
namespace {

const Grid& grid_of(Session& session, MPI_Comm comm) {
    return session.communicator(comm)->topology_as<Grid>();
}

void require_room(const Grid& grid, int room) {
    require(room >= std::ssize(grid), MPI_ERR_ARG, "the grid has {} dimensions, and the arrays hold {}", grid.size(),
            room);
}

/// With the number of its ranks.
std::pair<Grid, int> grid_from(const Communicator& parent, int dimensions, const int sides[], const int periodic[]) {
    require(dimensions >= 0, MPI_ERR_DIMS, "a grid cannot have {} dimensions", dimensions);
    Grid grid;
    std::int64_t ranks = 1;
    for (int axis = 0; axis < dimensions; ++axis) {
        ranks *= sides[axis];
        require(ranks > 0 && ranks <= parent.group->size(), MPI_ERR_DIMS, "the grid's sides do not fit {} ranks",
                parent.group->size());
        grid.push_back({sides[axis], periodic[axis] != 0});
    }
    return {std::move(grid), static_cast<int>(ranks)};
}

std::vector<Edge> edges_of(const Grid& grid, int ranks) {
    std::vector<Edge> edges;
    for (int rank = 0; rank < ranks; ++rank) {
        for (const int neighbour : neighbours_in(grid, rank)) {
            if (neighbour != MPI_PROC_NULL) edges.push_back({rank, neighbour, 1});
        }
    }
    return edges;
}

}  // namespace

extern "C" {

int MPI_Cart_create(MPI_Comm old, int dimensions, const int sides[], const int periodic[], int reorder,
                    MPI_Comm* comm) {
    return timed_call([&](Session& session) {
        const auto parent = session.communicator(old);
        const auto [grid, ranks] = grid_from(*parent, dimensions, sides, periodic);
        const bool leads = reorder != 0 && parent->rank == 0;
        auto members = agreed_order(session, parent, ranks, edges_of(grid, leads ? ranks : 0), reorder != 0);
        given(comm) = create_topology(session, parent, std::move(members), grid);
    });
}

int MPI_Cart_map(MPI_Comm comm, int dimensions, const int sides[], const int periodic[], int* rank) {
    return local_call([&](Session& session) {
        const auto parent = session.communicator(comm);
        const auto [grid, ranks] = grid_from(*parent, dimensions, sides, periodic);
        const Group order(closest_order(session.rank, *parent->group, ranks, edges_of(grid, ranks)));
        given(rank) = order.place_of(session.rank.number()).value_or(MPI_UNDEFINED);
    });
}

int MPI_Cart_sub(MPI_Comm old, const int keep[], MPI_Comm* comm) {
    return timed_call([&](Session& session) {
        const auto parent = session.communicator(old);
        const Grid& whole = grid_of(session, old);
        std::vector<int> coordinates = coordinates_in(whole, parent->rank);
        Grid part;
        int ranks = 1;
        for (std::size_t axis = 0; axis < whole.size(); ++axis) {
            if (keep[axis] != 0) ranks *= part.emplace_back(whole[axis]).side;
        }
        std::vector<int> members;
        for (int rank = 0; rank < ranks; ++rank) {
            const std::vector<int> within = coordinates_in(part, rank);
            for (std::size_t axis = 0, kept = 0; axis < whole.size(); ++axis) {
                if (keep[axis] != 0) coordinates[axis] = within[kept++];
            }
            members.push_back(parent->world_rank(rank_in(whole, coordinates.data())));
        }
        given(comm) = create_topology(session, parent, std::move(members), std::move(part));
    });
}

int MPI_Cartdim_get(MPI_Comm comm, int* dimensions) {
    return local_call([&](Session& session) { given(dimensions) = static_cast<int>(grid_of(session, comm).size()); });
}

int MPI_Cart_get(MPI_Comm comm, int room, int sides[], int periodic[], int coordinates[]) {
    return local_call([&](Session& session) {
        const Grid& grid = grid_of(session, comm);
        require_room(grid, room);
        std::ranges::transform(grid, sides, &Axis::side);
        std::ranges::transform(grid, periodic, &Axis::is_periodic);
        std::ranges::copy(coordinates_in(grid, session.communicator(comm)->rank), coordinates);
    });
}

int MPI_Cart_rank(MPI_Comm comm, const int coordinates[], int* rank) {
    return local_call([&](Session& session) {
        given(rank) = rank_in(grid_of(session, comm), coordinates);
        require(*rank != MPI_PROC_NULL, MPI_ERR_ARG, "the coordinates lie outside the grid");
    });
}

int MPI_Cart_coords(MPI_Comm comm, int rank, int room, int coordinates[]) {
    return local_call([&](Session& session) {
        const Grid& grid = grid_of(session, comm);
        require_room(grid, room);
        (void)session.communicator(comm)->world_rank(rank);
        std::ranges::copy(coordinates_in(grid, rank), coordinates);
    });
}

int MPI_Cart_shift(MPI_Comm comm, int axis, int distance, int* from, int* to) {
    return local_call([&](Session& session) {
        const Grid& grid = grid_of(session, comm);
        require(axis >= 0 && axis < std::ssize(grid), MPI_ERR_DIMS, "the grid has no axis {}", axis);
        std::vector<int> coordinates = coordinates_in(grid, session.communicator(comm)->rank);
        const int side = grid[axis].side;
        const int step = grid[axis].is_periodic ? distance % side : std::clamp(distance, -side, side);
        coordinates[axis] += step;
        given(to) = rank_in(grid, coordinates.data());
        coordinates[axis] -= 2 * step;
        given(from) = rank_in(grid, coordinates.data());
    });
}

int MPI_Topo_test(MPI_Comm comm, int* kind) {
    return local_call([&](Session& session) {
        constexpr std::array<int, std::variant_size_v<Topology>> kinds{MPI_UNDEFINED, MPI_CART, MPI_GRAPH,
                                                                       MPI_DIST_GRAPH};
        given(kind) = kinds[session.communicator(comm)->topology.index()];
    });
}
}

}  // namespace ouro::mpi
