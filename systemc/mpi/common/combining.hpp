// What a rank asks of the combiner in its node's NIC.
#pragma once

#include <cstddef>
#include <cstdint>

namespace ouro::mpi {

/// A longer reduction is left to the cores.
inline constexpr std::size_t most_combined_bytes = 256;

/// Which nodes gather to one leader, in each level of a combining tree.
enum class TreeShape : std::uint8_t {
    lines,    ///< A whole row, and then a whole column.
    boxes,    ///< Three along every axis at once.
    triples,  ///< Three along one axis, and the axes in turn.
};

/// MPI's handles of a predefined operation and a predefined type.
struct Arithmetic {
    int operation = 0;
    int type = 0;
};

struct Combining {
    TreeShape shape;
    Arithmetic arithmetic;
    bool is_for_all;  ///< Else only the root gets the result.
};

}  // namespace ouro::mpi
