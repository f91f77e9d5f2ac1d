#pragma once

#include <numeric>
#include <random>
#include <string>

#include "workloads/redistribution/planner/localization.hpp"

namespace ouro::redistribution {

inline Problem line(Count P, Count Q, Count s, Count t, Count elements) {
    return {{elements, 1}, make_layout({s, 1}, {P, 1}), make_layout({t, 1}, {Q, 1})};
}

inline Problem localized(Problem problem, Keep keep, Count element = 0) {
    problem.keep = keep;
    problem.kept_element = element;
    problem.to.ranks = localized_ranks(problem);
    return problem;
}

inline std::string described(const Problem& problem) {
    std::string text;
    for (const int axis : {0, 1}) {
        const Cyclic& from = problem.from.axes[axis];
        const Cyclic& to = problem.to.axes[axis];
        text += std::to_string(problem.elements[axis]) + " elements, " + std::to_string(from.block) + " on " +
                std::to_string(from.places) + " to " + std::to_string(to.block) + " on " + std::to_string(to.places) +
                "; ";
    }
    return text;
}

class RandomProblems {
public:
    explicit RandomProblems(unsigned seed) : random_(seed) {}

    Count up_to(Count most) { return 1 + static_cast<Count>(random_() % most); }

    /// Up to 16 places, on shuffled ranks below 18. Half keep their grid, and a third are 1-D.
    Problem small() {
        const bool flat = up_to(3) == 1;
        const auto pair = [&](Count most) { return Extents{up_to(most), flat ? 1 : up_to(most)}; };
        const Extents grid = pair(4);
        return {pair(40), layout(pair(6), grid), layout(pair(6), up_to(2) == 1 ? grid : pair(4))};
    }

private:
    Layout layout(const Extents& block, const Extents& grid) {
        std::vector<int> ranks(18);
        std::iota(ranks.begin(), ranks.end(), 0);
        std::shuffle(ranks.begin(), ranks.end(), random_);
        return make_layout(block, grid, ranks.data());
    }

    std::mt19937_64 random_;
};

/// Calls `visit(index, source, target)` for every element, by the definition of the layouts.
template <typename Visit>
void for_each_element(const Problem& problem, const Visit& visit) {
    const auto owner = [](const Layout& layout, Count row, Count column) {
        const auto& [down, across] = layout.axes;
        return static_cast<int>(row / down.block % down.places * across.places + column / across.block % across.places);
    };
    for (Count index = 0; index < problem.elements[0] * problem.elements[1]; ++index) {
        const Count row = index % problem.elements[0];
        const Count column = index / problem.elements[0];
        visit(index, owner(problem.from, row, column), owner(problem.to, row, column));
    }
}

}  // namespace ouro::redistribution
