#include "workloads/redistribution/gemr2d/call.hpp"

#include <climits>

#include "workloads/redistribution/gemr2d/blacs.hpp"

namespace ouro::redistribution::gemr2d {

std::optional<Holding> read_matrix(char name, const MatrixArguments& matrix, const std::array<int, 2>& extents) {
    const Descriptor& descriptor = matrix.descriptor;
    const auto grid = grid_of(descriptor.context);
    if (!grid) return std::nullopt;
    const auto check = [&](std::string_view what, Count value, Count least, Count most = INT_MAX) {
        if (value >= least && value <= most) return;
        const auto range = most == INT_MAX ? "at least " + std::to_string(least)
                                           : "from " + std::to_string(least) + " to " + std::to_string(most);
        throw BadCall{std::string(what) + name + " is " + std::to_string(value) + ", but must be " + range};
    };

    Holding holding{.coordinates = grid->coordinates};
    Count elements_here = 1;
    for (const int index : {0, 1}) {
        const AxisNames& names = axis_names[index];
        const int places = grid->sides[index];
        check(names.extent, descriptor.extents[index], extents[index]);
        check(names.block, descriptor.block[index], 1);
        check(names.first_place, descriptor.first_place[index], 0, places - 1);
        check(names.start, matrix.start[index], 1, Count{descriptor.extents[index]} - extents[index] + 1);
        // On one place, blocks make no difference, and ranks need not agree on them.
        const Axis& axis = holding.axes[index] = {places, places == 1 ? INT_MAX : descriptor.block[index],
                                                  descriptor.first_place[index], matrix.start[index] - 1};
        elements_here *= axis.local(grid->coordinates[index], extents[index]) - axis.local(grid->coordinates[index], 0);
    }
    const Axis& rows = holding.axes[0];
    check("LLD_", descriptor.leading,
          rows.cyclic().owned_below(rows.turn_of(grid->coordinates[0]), descriptor.extents[0]));
    if (elements_here > INT_MAX)
        throw BadCall{std::string("more than 2^31 - 1 of the elements to copy are here in ") + name};
    if (elements_here > 0 && matrix.elements == nullptr) throw BadCall{name + std::string(" is a null pointer")};
    return holding;
}

}  // namespace ouro::redistribution::gemr2d
