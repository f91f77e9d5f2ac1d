#include "recording/rank_clock.hpp"

#include <algorithm>
#include <iterator>

namespace ouro {

void RankClock::need_steps() {
    std::ranges::move(steps_, std::back_inserter(needs_));
    steps_.clear();
}

void RankClock::reach(Cycle cycle) {
    std::ranges::stable_sort(needs_, {}, [](const Need& need) { return need.ready.cycle; });
    for (const auto& [ready, cost, includes] : needs_) {
        if (includes == now_.cycle) now_.causes = {};
        now_.wait_for(ready);
        now_.work_until(std::min(now_.cycle + cost, cycle));
    }
    needs_.clear();
    now_.work_until(cycle);
}

}  // namespace ouro
