#include "workloads/redistribution/planner/route.hpp"

namespace ouro::redistribution {

std::vector<Count> expected_route(const std::array<int, 3>& sides, int from, int to) {
    std::vector<Count> links;
    for (int axis = 0, stride = 1; axis < 3; stride *= sides[axis++]) {
        const int side = sides[axis];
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
