#include "diagnosis/rank_grids.hpp"

#include <algorithm>
#include <functional>

namespace ouro::diagnosis {

void Timeline::add(int rank, Activity activity, Cycle from, Cycle until) {
    end_ = std::max(end_, until);
    while (end_ > bins * bin_cycles_) merge_pairs();
    auto& row = rows_[row_of(rank)];
    for (std::size_t bin = from / bin_cycles_; from < until; ++bin) {
        const Cycle stop = std::min(until, (bin + 1) * bin_cycles_);
        row[bin][static_cast<std::size_t>(activity)] += stop - from;
        from = stop;
    }
}

void Timeline::merge_pairs() {
    for (auto& row : rows_) {
        for (std::size_t bin = 0; bin < bins / 2; ++bin) {
            std::ranges::transform(row[2 * bin], row[2 * bin + 1], row[bin].begin(), std::plus());
        }
        std::fill(row.begin() + bins / 2, row.end(), Bin{});
    }
    bin_cycles_ *= 2;
}

}  // namespace ouro::diagnosis
