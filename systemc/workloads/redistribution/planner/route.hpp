#pragma once

#include <unordered_map>
#include <vector>

#include "workloads/redistribution/planner/problem.hpp"

namespace ouro::redistribution {

/// A link is numbered by the node that it leaves times this, plus its port: x+, x-, y+, y-, z+, z-.
inline constexpr Count links_per_node = 6;

/// The links that the planner expects a message between two nodes to take: the shortest way, and halfway round a
/// ring up from even coordinates. The axes go x, y, z, but the last goes first if its side is even and the two nodes'
/// x coordinates have an odd sum.
///
/// The library runs under any MPI, so it cannot ask Ouro's RTL. A test holds this to the RTL's default routes; a
/// network that routes otherwise loses only speed.
std::vector<Count> expected_route(const std::array<int, 3>& sides, int from, int to);

/// Routes, as links numbered in the order of their first use.
class Routes {
public:
    explicit Routes(const Machine& machine) : machine_(machine) {}

    std::vector<int> between(int from_rank, int to_rank) {
        std::vector<int> links;
        for (const Count link : expected_route(machine_.sides, machine_.nodes[from_rank], machine_.nodes[to_rank])) {
            links.push_back(numbers_.try_emplace(link, link_count()).first->second);
        }
        return links;
    }

    [[nodiscard]] int link_count() const { return static_cast<int>(numbers_.size()); }

private:
    const Machine& machine_;
    std::unordered_map<Count, int> numbers_;
};

}  // namespace ouro::redistribution
