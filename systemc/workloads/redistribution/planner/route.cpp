#include "workloads/redistribution/planner/route.hpp"

namespace ouro::redistribution {
namespace {

std::array<int, 3> order_of_axes(const std::array<int, 3>& sides, int from, int to) {
    const int last = sides[2] > 1 ? 2 : 1;
    const bool last_goes_first = sides[last] % 2 == 0 && (from % sides[0] + to % sides[0]) % 2 == 1;
    return last_goes_first ? std::array{last, 0, 3 - last} : std::array{0, 1, 2};
}

}  // namespace

std::vector<Count> expected_route(const std::array<int, 3>& sides, int from, int to) {
    const std::array strides{1, sides[0], sides[0] * sides[1]};
    std::vector<Count> links;
    for (const int axis : order_of_axes(sides, from, to)) {
        const int side = sides[axis];
        const int stride = strides[axis];
        const int here = from / stride % side;
        const int there = to / stride % side;
        const bool up = 2 * ((there - here + side) % side) + here % 2 <= side;
        for (int at = here; at != there; at = (at + (up ? 1 : side - 1)) % side) {
            links.push_back((from + (at - here) * stride) * links_per_node + Count{2} * axis + (up ? 0 : 1));
        }
        from += (there - here) * stride;
    }
    return links;
}

}  // namespace ouro::redistribution
