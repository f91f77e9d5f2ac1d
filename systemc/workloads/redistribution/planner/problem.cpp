#include "workloads/redistribution/planner/problem.hpp"

#include <numeric>

namespace ouro::redistribution {
namespace {

void check_ranks(const Layout& layout, int rank_count) {
    std::vector<bool> taken(rank_count);
    for (const int rank : layout.ranks) {
        if (rank < 0 || rank >= rank_count || taken[rank]) {
            throw Refusal(Fault::ranks, "rank " + std::to_string(rank) + " is missing, or holds two places of a grid");
        }
        taken[rank] = true;
    }
}

}  // namespace

int Layout::place_of(int rank) const {
    const auto found = std::find(ranks.begin(), ranks.end(), rank);
    return found == ranks.end() ? nobody : static_cast<int>(found - ranks.begin());
}

Layout make_layout(const Extents& block, const Extents& grid, const int* ranks) {
    if (grid[0] < 1 || grid[1] < 1 || grid[0] > max_places / grid[1]) {
        throw Refusal(Fault::grid, "a grid has 1 to " + std::to_string(max_places) + " ranks");
    }
    Layout layout;
    for (const int axis : {0, 1}) {
        if (block[axis] < 1 || block[axis] > max_elements / grid[axis]) {
            throw Refusal(Fault::block, "a block has at least 1 element, and a block on every rank at most 2^60");
        }
        layout.axes[axis] = {block[axis], static_cast<int>(grid[axis])};
    }
    layout.ranks.resize(layout.places());
    if (ranks != nullptr) {
        std::copy_n(ranks, layout.places(), layout.ranks.begin());
    } else {
        std::iota(layout.ranks.begin(), layout.ranks.end(), 0);
    }
    return layout;
}

void check(const Problem& problem, int rank_count) {
    const auto [rows, columns] = problem.elements;
    if (rows < 0 || columns < 0 || std::max<Count>(rows, 1) > max_elements / std::max<Count>(columns, 1)) {
        throw Refusal(Fault::size, "an array has at most 2^60 elements");
    }
    check_ranks(problem.from, rank_count);
    check_ranks(problem.to, rank_count);
    if (problem.keep == Keep::element && (problem.kept_element < 0 || problem.kept_element >= rows * columns)) {
        throw Refusal(Fault::index, "element " + std::to_string(problem.kept_element) + " is outside the array (0 to " +
                                        std::to_string(rows * columns - 1) + ")");
    }
}

}  // namespace ouro::redistribution
