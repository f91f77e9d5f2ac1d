#pragma once

#include "workloads/redistribution/planner/problem.hpp"

namespace ouro::redistribution {

/// Neighbours in a place's own array that all lie on one place of the other layout.
struct Run {
    Count first = 0;
    Count length = 0;  ///< 0 past the last run.
    int peer = nobody;
};

/// Walks a place's elements along one axis, in the longest runs there are. It holds no table of them.
class Runs {
public:
    Runs(Count elements, const Cyclic& own, int place, const Cyclic& other)
        : own_(own), other_(other), place_(place), extent_(own.owned_below(place, elements)) {
        move_to(0);
    }

    Run next() {
        const Count first = local_;
        const int peer = peer_;
        while (local_ < extent_ && peer_ == peer) move_to(std::min(extent_, own_.owned_below(place_, peer_block_end_)));
        return {first, local_ - first, peer};
    }

    Run next_with(int peer) {
        Run run = next();
        while (run.length > 0 && run.peer != peer) run = next();
        return run;
    }

private:
    void move_to(Count local) {
        const Count peer_block = own_.global_index(place_, local) / other_.block;
        local_ = local;
        peer_ = static_cast<int>(peer_block % other_.places);
        peer_block_end_ = (peer_block + 1) * other_.block;
    }

    Cyclic own_;
    Cyclic other_;
    int place_;
    Count extent_;
    Count local_ = 0;
    int peer_ = nobody;
    Count peer_block_end_ = 0;
};

}  // namespace ouro::redistribution
