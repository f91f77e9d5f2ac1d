#include "mpi/api/type.hpp"

#include <span>

#include "mpi/api/mpi_error.hpp"

namespace ouro::mpi {
namespace {

Datatype resized(Datatype layout, MPI_Aint lower, MPI_Aint extent) {
    layout.fix_lower(lower);
    layout.fix_upper(lower + extent);
    return layout;
}

/// `block` gives the length of each of `count` blocks of items, and its offset in bytes.
template <typename Block>
Datatype of_blocks(const Datatype& item, int count, Block block) {
    Datatype layout;
    for (MPI_Aint index = 0; index < static_cast<MPI_Aint>(checked_count(count)); ++index) {
        const auto [length, offset] = block(index);
        layout.append(item, offset, checked_count(length));
    }
    return layout;
}

Datatype of_even_blocks(const Datatype& item, int count, int length, MPI_Aint stride) {
    if (stride != length * item.extent())
        return of_blocks(item, count, [&](MPI_Aint at) { return std::pair(length, at * stride); });
    Datatype layout;
    layout.append(item, 0, checked_count(count) * checked_count(length));
    return layout;
}

Datatype of_struct(const Recipe& recipe) {
    Datatype layout;
    for (std::size_t index = 0; index < recipe.types.size(); ++index) {
        layout.append(*recipe.types[index]->layout, recipe.addresses[index], checked_count(recipe.integers[1 + index]));
    }
    layout.pad();
    return layout;
}

/// `take` adds to a layout the part of one axis that is wanted, given the layout of a step along it.
template <typename Take>
Datatype of_array(Datatype layout, std::span<const int> sizes, int order, Take take) {
    require(order == MPI_ORDER_C || order == MPI_ORDER_FORTRAN, MPI_ERR_ARG, "{} is no order of an array", order);
    require(!sizes.empty(), MPI_ERR_DIMS, "an array cannot have 0 dimensions");
    for (std::size_t step = 0; step < sizes.size(); ++step) {
        const std::size_t axis = order == MPI_ORDER_C ? sizes.size() - 1 - step : step;
        Datatype rows;
        take(axis, layout, rows);
        layout = resized(std::move(rows), 0, sizes[axis] * layout.extent());
    }
    return layout;
}

Datatype of_subarray(const Datatype& item, std::span<const int> integers) {
    const std::size_t axes = integers[0];
    const auto sizes = integers.subspan(1, axes);
    return of_array(item, sizes, integers.back(), [&](std::size_t axis, const Datatype& step, Datatype& rows) {
        const int length = integers[1 + axes + axis];
        const int start = integers[1 + 2 * axes + axis];
        require(start >= 0 && length >= 0 && length <= sizes[axis] - start, MPI_ERR_ARG,
                "{} items from {} do not lie within {}", length, start, sizes[axis]);
        rows.append(step, start * step.extent(), length);
    });
}

Datatype of_distributed_array(const Datatype& item, std::span<const int> integers) {
    const std::size_t axes = integers[2];
    const auto list = [&](std::size_t which) { return integers.subspan(3 + which * axes, axes); };
    const auto sizes = list(0);
    const auto grid = list(3);
    std::vector<int> place(axes);
    std::int64_t ranks = 1;
    for (std::size_t axis = axes; axis-- > 0; ranks *= grid[axis]) {
        require(grid[axis] > 0 && ranks <= integers[0], MPI_ERR_ARG, "the grid's sides do not make {} ranks",
                integers[0]);
        place[axis] = static_cast<int>(integers[1] / ranks % grid[axis]);
    }
    require(ranks == integers[0], MPI_ERR_ARG, "the grid's sides do not make {} ranks", integers[0]);
    require(integers[1] >= 0 && integers[1] < ranks, MPI_ERR_RANK, "the grid has no rank {}", integers[1]);
    return of_array(item, sizes, integers.back(), [&](std::size_t axis, const Datatype& step, Datatype& rows) {
        const bool is_cyclic = list(1)[axis] == MPI_DISTRIBUTE_CYCLIC;
        const MPI_Aint size = sizes[axis];
        MPI_Aint block = list(2)[axis];
        if (block == MPI_DISTRIBUTE_DFLT_DARG) block = is_cyclic ? 1 : (size + grid[axis] - 1) / grid[axis];
        if (list(1)[axis] == MPI_DISTRIBUTE_NONE) block = size;
        require(block > 0 && (is_cyclic || block * grid[axis] >= size), MPI_ERR_ARG,
                "blocks of {} do not cover {} items", block, size);
        for (MPI_Aint start = place[axis] * block; start < size; start += block * grid[axis]) {
            rows.append(step, start * step.extent(), std::min(block, size - start));
        }
    });
}

}  // namespace

Datatype layout_by(const Recipe& recipe) {
    if (recipe.combiner == MPI_COMBINER_STRUCT) return of_struct(recipe);
    const Datatype& item = *recipe.types.front()->layout;
    const std::vector<int>& numbers = recipe.integers;
    const std::vector<MPI_Aint>& bytes = recipe.addresses;
    const auto blocks = [&](auto block) { return of_blocks(item, numbers[0], block); };
    switch (recipe.combiner) {
        case MPI_COMBINER_CONTIGUOUS:
            return of_even_blocks(item, numbers[0], 1, item.extent());
        case MPI_COMBINER_VECTOR:
            return of_even_blocks(item, numbers[0], numbers[1], numbers[2] * item.extent());
        case MPI_COMBINER_HVECTOR:
            return of_even_blocks(item, numbers[0], numbers[1], bytes[0]);
        case MPI_COMBINER_INDEXED:
            return blocks(
                [&](MPI_Aint at) { return std::pair(numbers[1 + at], numbers[1 + numbers[0] + at] * item.extent()); });
        case MPI_COMBINER_HINDEXED:
            return blocks([&](MPI_Aint at) { return std::pair(numbers[1 + at], bytes[at]); });
        case MPI_COMBINER_INDEXED_BLOCK:
            return blocks([&](MPI_Aint at) { return std::pair(numbers[1], numbers[2 + at] * item.extent()); });
        case MPI_COMBINER_HINDEXED_BLOCK:
            return blocks([&](MPI_Aint at) { return std::pair(numbers[1], bytes[at]); });
        case MPI_COMBINER_SUBARRAY:
            return of_subarray(item, numbers);
        case MPI_COMBINER_DARRAY:
            return of_distributed_array(item, numbers);
        default:
            return resized(item, bytes[0], bytes[1]);
    }
}

}  // namespace ouro::mpi
