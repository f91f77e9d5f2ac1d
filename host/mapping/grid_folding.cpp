// A coordinate of the grid is written in prime digits, and each digit goes to an axis of the torus or to the slots of
// a node. Both sides count to and fro, like a Gray code, so that a step in the grid changes one digit by one.
// The search is over a dozen digits, however many ranks there are.
#include "mapping/grid_folding.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "mapping/hop_table.hpp"

namespace ouro::mapping {
namespace {

/// The axes of the torus, then the slots.
constexpr int target_count = max_dimensions + 1;
using TargetSizes = std::array<int, target_count>;

struct Digit {
    int axis;
    int radix;
    int target;
};

/// Most significant first.
using Folding = std::vector<Digit>;

bool folding_fits(const Folding& folding, TargetSizes room) {
    for (const Digit& digit : folding) room[digit.target] /= digit.radix;
    return std::ranges::min(room) > 0;
}

/// With `padded`, sides grow by up to a half: a chain of 61 folds like one of 64.
Folding random_folding(const RankGrid& grid, TargetSizes room, bool padded, Random& random) {
    Folding folding;
    for (int axis = 0; axis < std::ssize(grid.axes); ++axis) {
        int length = grid.axes[axis].length;
        if (padded) length += random.below(1 + random.below(length / 2 + 1));
        for (int prime = 2; length > 1; ++prime) {
            for (; length % prime == 0; length /= prime) {
                int target = random.below(target_count);
                for (int tried = 1; tried < target_count && room[target] < prime; ++tried) {
                    target = (target + 1) % target_count;
                }
                room[target] /= prime;
                folding.push_back({axis, prime, target});
            }
        }
    }
    return folding;
}

Folding varied(Folding folding, Random& random) {
    const int digits = static_cast<int>(folding.size());
    const int one = random.below(digits);
    const int other = random.below(digits);
    const Digit digit = folding[one];
    switch (random.below(3)) {
        case 0:
            folding[one].target = random.below(target_count);
            break;
        case 1:
            std::swap(folding[one].target, folding[other].target);
            break;
        default:
            folding.erase(folding.begin() + one);
            folding.insert(folding.begin() + other, digit);
    }
    return folding;
}

Mapping folded(const RankGrid& grid, const Folding& folding, const Torus& torus) {
    Mapping mapping;
    std::vector<int> rests(grid.axes.size());
    std::vector<int> spans(grid.axes.size(), 1);
    std::vector<int> place_values(folding.size());
    for (auto index = folding.size(); index-- > 0;) {
        place_values[index] = spans[folding[index].axis];
        spans[folding[index].axis] *= folding[index].radix;
    }
    for (int rank = 0; rank < grid.traffic.ranks(); ++rank) {
        for (std::size_t axis = 0; axis < rests.size(); ++axis) rests[axis] = grid.axes[axis].coordinates[rank];
        TargetSizes place{};
        for (std::size_t index = 0; index < folding.size(); ++index) {
            const auto [axis, radix, target] = folding[index];
            const int value = rests[axis] / place_values[index];
            const int rest = rests[axis] % place_values[index];
            rests[axis] = value % 2 == 0 ? rest : place_values[index] - 1 - rest;
            place[target] = place[target] * radix + (place[target] % 2 == 0 ? value : radix - 1 - value);
        }
        mapping.push_back(torus.node_at({place[0], place[1], place[2]}));
    }
    return mapping;
}

}  // namespace

std::optional<Mapping> fold_grid(const RankGrid& grid, const Torus& torus, int slots, Random& random) {
    constexpr int most_draws = 2000;
    constexpr int most_climbs = 12;
    constexpr int steps_per_digit = 60;
    const HopTable table(torus);
    const TargetSizes room{torus.side(0), torus.side(1), torus.side(2), slots};
    const auto cost_of = [&](const Folding& folding) {
        return table.hop_bytes(grid.traffic, folded(grid, folding, torus));
    };

    std::optional<Mapping> best;
    std::int64_t least = std::numeric_limits<std::int64_t>::max();
    for (int draw = 0, climbs = 0; draw < most_draws && climbs < most_climbs; ++draw) {
        Folding folding = random_folding(grid, room, draw % 2 == 1, random);
        if (!folding_fits(folding, room)) continue;
        ++climbs;
        std::int64_t cost = cost_of(folding);
        for (auto steps = steps_per_digit * folding.size(); steps > 0; --steps) {
            Folding next = varied(folding, random);
            if (!folding_fits(next, room)) continue;
            if (const std::int64_t next_cost = cost_of(next); next_cost <= cost) {
                cost = next_cost;
                folding = std::move(next);
            }
        }
        if (cost < least) {
            least = cost;
            best = folded(grid, folding, torus);
        }
    }
    return best;
}

}  // namespace ouro::mapping
