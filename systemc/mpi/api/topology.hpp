#pragma once

#include <variant>
#include <vector>

namespace ouro::mpi {

struct Axis {
    int side;
    bool is_periodic;
};

/// The last axis runs fastest.
using Grid = std::vector<Axis>;

std::vector<int> coordinates_in(const Grid& grid, int rank);
/// MPI_PROC_NULL past an edge.
int rank_in(const Grid& grid, const int* coordinates);
/// Along each axis, the one before and the one after.
std::vector<int> neighbours_in(const Grid& grid, int rank);

/// Each rank's neighbours.
using Graph = std::vector<std::vector<int>>;

struct Edge {
    int source;
    int destination;
    int weight;
};

/// The edges of one rank.
struct DistributedGraph {
    std::vector<Edge> in;
    std::vector<Edge> out;
    bool is_weighted;
};

using Topology = std::variant<std::monostate, Grid, Graph, DistributedGraph>;

}  // namespace ouro::mpi
