#pragma once

#include <limits>
#include <vector>

#include "mapping/problem.hpp"

namespace ouro::mapping {

inline constexpr double no_load_limit = std::numeric_limits<double>::infinity();

/// A mapping in the making: who is on each node, and what more fits there. It starts empty.
class Occupancy {
public:
    Occupancy(const Problem& problem, double load_limit)
        : problem_(problem), load_limit_(load_limit), mapping_(problem.ranks()), nodes_(problem.capacities.size()) {}

    [[nodiscard]] const Mapping& mapping() const { return mapping_; }
    [[nodiscard]] const std::vector<int>& ranks_on(Node node) const { return nodes_[number(node)].ranks; }
    [[nodiscard]] double work_on(Node node) const { return nodes_[number(node)].work; }
    [[nodiscard]] int free_slots(Node node) const {
        return problem_.capacities[number(node)].slots - static_cast<int>(ranks_on(node).size());
    }
    [[nodiscard]] double load_with(Node node, double more_work) const {
        return (work_on(node) + more_work) / problem_.capacities[number(node)].speed;
    }
    /// Either amount may be negative.
    [[nodiscard]] bool has_room(Node node, int more_ranks, double more_work) const {
        return more_ranks <= free_slots(node) && load_with(node, more_work) <= load_limit_;
    }
    [[nodiscard]] bool admits(Node node, int rank) const { return has_room(node, 1, problem_.work[rank]); }

    void place(int rank, Node node) {
        mapping_[rank] = node;
        nodes_[number(node)].ranks.push_back(rank);
        nodes_[number(node)].work += problem_.work[rank];
    }
    void remove(int rank) {
        Residents& residents = nodes_[number(mapping_[rank])];
        std::erase(residents.ranks, rank);
        residents.work -= problem_.work[rank];
    }
    void move(int rank, Node node) {
        remove(rank);
        place(rank, node);
    }

private:
    struct Residents {
        std::vector<int> ranks;
        double work = 0;
    };

    const Problem& problem_;
    double load_limit_;
    Mapping mapping_;
    std::vector<Residents> nodes_;
};

}  // namespace ouro::mapping
