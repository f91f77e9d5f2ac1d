#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "workloads/redistribution/planner/problem.hpp"

// ScaLAPACK's p?gemr2d, which copies a submatrix of A onto one of B.
namespace ouro::redistribution::gemr2d {

/// The nine numbers of a ScaLAPACK descriptor. In each pair, rows come first.
struct Descriptor {
    int type;
    int context;
    std::array<int, 2> extents;
    std::array<int, 2> block;
    std::array<int, 2> first_place;
    int leading;
};

/// How a submatrix's rows, or its columns, lie on a grid.
struct Axis {
    int places;
    int block;
    int first_place;  ///< Holds the whole matrix's first block.
    int start;        ///< Of the submatrix in the whole, from 0.

    bool operator==(const Axis&) const = default;

    /// Its places are counted from `first_place`.
    [[nodiscard]] Cyclic cyclic() const { return {block, places}; }
    [[nodiscard]] int turn_of(int place) const { return (place - first_place + places) % places; }
    /// Where an index of the submatrix lies in a place's own array, or the next index that the place holds.
    [[nodiscard]] Count local(int place, Count index) const {
        return cyclic().owned_below(turn_of(place), start + index);
    }
};

using Axes = std::array<Axis, 2>;

/// A matrix, as a rank of its grid knows it.
struct Holding {
    Axes axes;
    std::array<int, 2> coordinates;

    bool operator==(const Holding&) const = default;
};

/// What one rank knows of a call: nothing of a matrix whose grid it is not in.
struct Call {
    int rank;
    int rank_count;
    std::array<int, 2> extents;
    std::array<std::optional<Holding>, 2> matrices;  ///< A and B.

    bool operator==(const Call&) const = default;
};

inline constexpr std::array<char, 2> matrix_names{'A', 'B'};

/// ScaLAPACK's names for an axis's arguments, without the matrix's letter.
struct AxisNames {
    std::string_view extent, block, first_place, start, places;
};
inline constexpr std::array<AxisNames, 2> axis_names{
    {{"M_", "MB_", "RSRC_", "I", "NPROW of "}, {"N_", "NB_", "CSRC_", "J", "NPCOL of "}}};

/// One matrix's arguments.
struct MatrixArguments {
    const void* elements;
    std::array<int, 2> start;  ///< From 1.
    Descriptor descriptor;
};

/// One line on what is wrong with a rank's arguments.
struct BadCall {
    std::string text;
};

/// Throws BadCall.
std::optional<Holding> read_matrix(char name, const MatrixArguments& matrix, const std::array<int, 2>& extents);

}  // namespace ouro::redistribution::gemr2d
