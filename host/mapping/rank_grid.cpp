#include "mapping/rank_grid.hpp"

#include <algorithm>
#include <bit>
#include <set>
#include <utility>

namespace ouro::mapping {
namespace {

/// In a grid, two steps from `middle` are along different axes just if a fourth rank completes their square.
bool turns_at(const TrafficGraph& graph, int before, int middle, int after) {
    return std::ranges::any_of(graph.partners(before), [&](const Partner& fourth) {
        return fourth.rank != middle &&
               std::ranges::binary_search(graph.partners(after), fourth.rank, {}, &Partner::rank);
    });
}

/// Goes straight on from `corner` through `next`, to an end or to a rank that a line has already passed.
std::vector<int> straight_line(const TrafficGraph& graph, int corner, int next, std::vector<bool>& passed) {
    std::vector<int> line{corner};
    while (true) {
        const int before = line.back();
        line.push_back(next);
        passed[next] = true;
        const auto partners = graph.partners(next);
        const auto onward = std::ranges::find_if(partners, [&](const Partner& partner) {
            return !passed[partner.rank] && !turns_at(graph, before, next, partner.rank);
        });
        if (onward == partners.end()) return line;
        next = onward->rank;
    }
}

/// A rank's coordinate is that of the line's nearest rank; -1 if no path leads there.
RankGrid::Axis axis_along(const TrafficGraph& graph, std::vector<int> reached) {
    RankGrid::Axis axis{static_cast<int>(reached.size()), std::vector<int>(graph.ranks(), -1)};
    for (int step = 0; step < axis.length; ++step) axis.coordinates[reached[step]] = step;
    for (std::size_t next = 0; next < reached.size(); ++next) {
        for (const Partner& partner : graph.partners(reached[next])) {
            if (axis.coordinates[partner.rank] >= 0) continue;
            axis.coordinates[partner.rank] = axis.coordinates[reached[next]];
            reached.push_back(partner.rank);
        }
    }
    return axis;
}

bool gives_each_rank_its_own_point(const RankGrid& grid) {
    std::set<int> points;
    for (int rank = 0; rank < grid.traffic.ranks(); ++rank) {
        int point = 0;
        for (const auto& axis : grid.axes) {
            if (axis.coordinates[rank] < 0) return false;
            point = point * axis.length + axis.coordinates[rank];
        }
        if (!points.insert(point).second) return false;
    }
    return true;
}

std::optional<RankGrid> as_grid(TrafficGraph graph) {
    int corner = 0;
    for (int rank = 0; rank < graph.ranks(); ++rank) {
        if (graph.partners(rank).size() < graph.partners(corner).size()) corner = rank;
    }
    std::vector<RankGrid::Axis> axes;
    std::vector<bool> passed(graph.ranks());
    passed[corner] = true;
    int points = 1;
    for (const Partner& partner : graph.partners(corner)) {
        if (passed[partner.rank]) continue;
        axes.push_back(axis_along(graph, straight_line(graph, corner, partner.rank, passed)));
        points *= axes.back().length;
        if (points > graph.ranks()) return std::nullopt;
    }
    RankGrid grid{std::move(axes), std::move(graph)};
    if (!gives_each_rank_its_own_point(grid)) return std::nullopt;
    return grid;
}

}  // namespace

std::optional<RankGrid> find_grid(const TrafficGraph& traffic) {
    const auto& pairs = traffic.pairs();
    const std::size_t ranks = traffic.ranks();
    // Between a chain's pairs and those of a grid with every side 3, cut wherever the bytes drop by a fifth.
    const std::size_t most = std::min(pairs.size(), ranks * std::bit_width(ranks));
    for (std::size_t count = std::max<std::size_t>(ranks - 1, 1); count <= most; ++count) {
        const std::int64_t lightest = pairs[count - 1].bytes;
        if (count < pairs.size() && 5 * pairs[count].bytes > 4 * lightest) continue;
        if (auto grid = as_grid(traffic.heaviest(count))) return grid;
    }
    return std::nullopt;
}

}  // namespace ouro::mapping
