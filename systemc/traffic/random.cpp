#include "traffic/random.hpp"

#include <algorithm>
#include <bit>

#include "support/cycle.hpp"

namespace ouro {

Geometric::Geometric(double success) {
    constexpr double negligible = 0x1p-53;
    constexpr std::size_t most_bits = std::bit_width(last_cycle);
    for (double run = 1 - success; run > negligible && runs_.size() < most_bits; run *= run) runs_.push_back(run);
    std::ranges::reverse(runs_);
}

}  // namespace ouro
