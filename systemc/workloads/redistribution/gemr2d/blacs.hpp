#pragma once

#include <mpi.h>

#include <array>
#include <optional>

// From the program's own ScaLAPACK, which installs no header.
extern "C" {
void blacs_gridinfo_(const int* context, int* rows, int* columns, int* row, int* column);
void blacs_get_(const int* context, const int* what, int* value);
}

namespace ouro::redistribution::gemr2d {

struct Grid {
    std::array<int, 2> sides;
    std::array<int, 2> coordinates;
};

/// Nothing if this rank is not in the context's grid.
inline std::optional<Grid> grid_of(int context) {
    Grid grid{};
    auto& [rows, columns] = grid.sides;
    auto& [row, column] = grid.coordinates;
    blacs_gridinfo_(&context, &rows, &columns, &row, &column);
    if (row < 0 || row >= rows || column < 0 || column >= columns) return std::nullopt;
    return grid;
}

/// The one that the BLACS use for a grid's point-to-point messages.
inline MPI_Comm communicator_of(int context) {
    constexpr int system_context_of_grid = 10;
    MPI_Fint handle = 0;
    blacs_get_(&context, &system_context_of_grid, &handle);
    return MPI_Comm_f2c(handle);
}

}  // namespace ouro::redistribution::gemr2d
