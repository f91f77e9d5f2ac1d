#include "mpi/api/topology.hpp"

#include <mpi.h>

namespace ouro::mpi {

std::vector<int> coordinates_in(const Grid& grid, int rank) {
    std::vector<int> coordinates(grid.size());
    for (auto axis = grid.size(); axis-- > 0; rank /= grid[axis].side) coordinates[axis] = rank % grid[axis].side;
    return coordinates;
}

int rank_in(const Grid& grid, const int* coordinates) {
    int rank = 0;
    for (const Axis& axis : grid) {
        const int coordinate = *coordinates++;
        if (!axis.is_periodic && (coordinate < 0 || coordinate >= axis.side)) return MPI_PROC_NULL;
        rank = rank * axis.side + (coordinate % axis.side + axis.side) % axis.side;
    }
    return rank;
}

std::vector<int> neighbours_in(const Grid& grid, int rank) {
    std::vector<int> neighbours;
    std::vector<int> coordinates = coordinates_in(grid, rank);
    for (int& coordinate : coordinates) {
        for (const int step : {-1, 1}) {
            coordinate += step;
            neighbours.push_back(rank_in(grid, coordinates.data()));
            coordinate -= step;
        }
    }
    return neighbours;
}

}  // namespace ouro::mpi
