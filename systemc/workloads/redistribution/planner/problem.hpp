#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace ouro::redistribution {

/// A number of elements, or the index of one.
using Count = std::int64_t;
/// Rows and columns. A 1-D array is one column.
using Extents = std::array<Count, 2>;

inline constexpr int max_places = 4096;
inline constexpr Count max_elements = Count{1} << 60;
/// Stands for a rank or a place where there is none.
inline constexpr int nobody = -1;

/// CYCLIC(block) over a line of places.
struct Cyclic {
    Count block = 1;
    int places = 1;

    /// Elements in one block on each place.
    [[nodiscard]] Count round() const { return block * places; }
    [[nodiscard]] int owner(Count index) const { return static_cast<int>(index / block % places); }
    [[nodiscard]] Count owned_below(int place, Count end) const {
        return end / round() * block + std::clamp<Count>(end % round() - place * block, 0, block);
    }
    [[nodiscard]] Count global_index(int place, Count local) const {
        return local / block * round() + place * block + local % block;
    }
};

/// How an array lies on a grid. The grid's places are numbered row by row.
struct Layout {
    std::array<Cyclic, 2> axes;
    /// The rank that holds each place.
    std::vector<int> ranks;

    [[nodiscard]] int places() const { return axes[0].places * axes[1].places; }
    [[nodiscard]] int place_at(int row, int column) const { return row * axes[1].places + column; }
    [[nodiscard]] std::array<int, 2> coordinates(int place) const {
        return {place / axes[1].places, place % axes[1].places};
    }
    /// Or `nobody`.
    [[nodiscard]] int place_of(int rank) const;
};

enum class Method : std::uint8_t { ring, async, caterpillar, walker, guo };
inline constexpr std::array<std::string_view, 5> method_names{"ring", "async", "caterpillar", "walker", "guo"};

enum class Keep : std::uint8_t { as_placed, element, most };

/// The torus that the ranks sit on, if the caller knows it.
struct Machine {
    std::array<int, 3> sides{1, 1, 1};
    /// By rank, as x + X * (y + Y * z). Empty if unknown.
    std::vector<int> nodes;
};

/// An array, where it is and where it should be. A *source* is a place of `from`, a *target* a place of `to`.
struct Problem {
    Extents elements{1, 1};
    Layout from;
    Layout to;
    Keep keep = Keep::as_placed;
    /// For Keep::element, counted down the columns.
    Count kept_element = 0;
    Machine machine;

    /// The larger grid's places. Schedules pad the smaller with places that hold nothing.
    [[nodiscard]] int places() const { return std::max(from.places(), to.places()); }
    [[nodiscard]] bool keeps_its_grid() const {
        return from.axes[0].places == to.axes[0].places && from.axes[1].places == to.axes[1].places;
    }
};

enum class Fault : std::uint8_t { block, grid, ranks, size, index, method };

/// A problem that cannot be planned. The text is one line for a user.
class Refusal : public std::runtime_error {
public:
    Refusal(Fault cause, const std::string& text) : std::runtime_error(text), fault(cause) {}

    Fault fault;
};

/// A layout whose place i is held by `ranks[i]`, or by rank i if `ranks` is null. Throws Refusal.
Layout make_layout(const Extents& block, const Extents& grid, const int* ranks = nullptr);

/// Throws Refusal unless the problem is within the limits above and its layouts lie on ranks below `rank_count`.
void check(const Problem& problem, int rank_count);

}  // namespace ouro::redistribution
