// Cartesian topologies. Ranks keep their order; the last axis runs fastest.
#include <cmath>
#include <set>

#include "mpi/api/call.hpp"
#include "mpi/api/new_communicators.hpp"

namespace ouro::mpi {
namespace {

using Grid = std::vector<Axis>;

const Grid& grid_of(Session& session, MPI_Comm comm) {
    const auto& grid = session.communicator(comm)->grid;
    require(grid.has_value(), MPI_ERR_TOPOLOGY, "the communicator has no Cartesian topology");
    return *grid;
}

std::vector<int> coordinates_in(const Grid& grid, int rank) {
    std::vector<int> coordinates(grid.size());
    for (auto axis = grid.size(); axis-- > 0; rank /= grid[axis].side) coordinates[axis] = rank % grid[axis].side;
    return coordinates;
}

/// MPI_PROC_NULL past an edge.
int rank_in(const Grid& grid, const int* coordinates) {
    int rank = 0;
    for (const Axis& axis : grid) {
        const int coordinate = *coordinates++;
        if (!axis.is_periodic && (coordinate < 0 || coordinate >= axis.side)) return MPI_PROC_NULL;
        rank = rank * axis.side + (coordinate % axis.side + axis.side) % axis.side;
    }
    return rank;
}

void require_room(const Grid& grid, int room) {
    require(room >= std::ssize(grid), MPI_ERR_ARG, "the grid has {} dimensions, and the arrays hold {}", grid.size(),
            room);
}

/// Looks for the falling factors of a product whose largest and smallest lie closest together, and among those for the
/// ones with the greatest smallest, as MPICH does.
class EvenestFactors {
public:
    EvenestFactors(int product, std::size_t count) : count_(count) {
        for (int divisor = 1; divisor <= product / divisor; ++divisor) {
            if (product % divisor == 0) divisors_.insert({divisor, product / divisor});
        }
        extend(product, product);
    }

    std::optional<std::vector<int>> best;

private:
    void extend(int product, int most) {
        if (product == 1) return consider();
        const auto left = static_cast<double>(count_ - factors_.size());
        for (auto factor = divisors_.upper_bound(1); factor != divisors_.end() && *factor <= most; ++factor) {
            if (product % *factor != 0 || std::pow(*factor, left) < product) continue;
            factors_.push_back(*factor);
            extend(product / *factor, *factor);
            factors_.pop_back();
        }
    }

    void consider() {
        std::vector<int> factors = factors_;
        factors.resize(count_, 1);
        const auto unevenness = [](const std::vector<int>& all) {
            return std::pair(all.front() - all.back(), -all.back());
        };
        if (!best || unevenness(factors) < unevenness(*best)) best = std::move(factors);
    }

    std::size_t count_;
    std::set<int> divisors_;
    std::vector<int> factors_;
};

MPI_Comm create_grid(Session& session, const CommunicatorPointer& old, std::vector<int> members, Grid grid) {
    const MPI_Comm comm = create_communicator(session, old, Session::group_of(std::move(members)));
    if (comm != MPI_COMM_NULL) session.communicators[comm]->grid = std::move(grid);
    return comm;
}

}  // namespace

extern "C" {

int MPI_Dims_create(int ranks, int dimensions, int sides[]) {
    return local_call([&](Session& /*session*/) {
        require(dimensions >= 0 && ranks > 0, MPI_ERR_DIMS, "there is no grid of {} ranks in {} dimensions", ranks,
                dimensions);
        const std::span all(sides, dimensions);
        int left = ranks;
        for (const int side : all) {
            require(side == 0 || (side > 0 && left % side == 0), MPI_ERR_DIMS, "the given sides do not divide {} ranks",
                    ranks);
            left /= std::max(side, 1);
        }
        const auto factors = EvenestFactors(left, std::ranges::count(all, 0)).best;
        require(factors.has_value(), MPI_ERR_DIMS, "the given sides do not make {} ranks", ranks);
        for (const int factor : *factors) *std::ranges::find(all, 0) = factor;
    });
}

int MPI_Cart_create(MPI_Comm old, int dimensions, const int sides[], const int periodic[], int /*reorder*/,
                    MPI_Comm* comm) {
    return timed_call([&](Session& session) {
        const auto parent = session.communicator(old);
        require(dimensions >= 0, MPI_ERR_DIMS, "a grid cannot have {} dimensions", dimensions);
        Grid grid;
        std::int64_t ranks = 1;
        for (int axis = 0; axis < dimensions; ++axis) {
            ranks *= sides[axis];
            require(ranks > 0 && ranks <= parent->group->size(), MPI_ERR_DIMS, "the grid's sides do not fit {} ranks",
                    parent->group->size());
            grid.push_back({sides[axis], periodic[axis] != 0});
        }
        const auto first = parent->group->members().begin();
        given(comm) = create_grid(session, parent, {first, first + ranks}, std::move(grid));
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
        given(comm) = create_grid(session, parent, std::move(members), std::move(part));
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
    return local_call(
        [&](Session& session) { given(kind) = session.communicator(comm)->grid ? MPI_CART : MPI_UNDEFINED; });
}
}

}  // namespace ouro::mpi
