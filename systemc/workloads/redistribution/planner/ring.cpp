// Along one axis of P places, with coprime blocks s and t: piece x of source p's blocks lies at x + p * s, modulo P.
// So the sources stand on a ring of P slots, and the targets likewise, and a step turns one ring against the other.
// gcd(s, P) sources would share each slot; they take turns in it and the slots that follow it.
#include "workloads/redistribution/planner/ring.hpp"

#include <numeric>
#include <queue>
#include <tuple>

namespace ouro::redistribution {
namespace {

int modulo(Count value, int modulus) {
    const auto rest = static_cast<int>(value % modulus);
    return rest < 0 ? rest + modulus : rest;
}

/// The processor mapping: for each turn, a bijection between one side's places and the slots.
class Slots {
public:
    Slots(Count block, int places)
        : places_(places), stride_(modulo(block, places)), turns_(std::gcd(stride_, places)), group_(places / turns_) {
        for (int place = 0; place < group_; ++place) first_place_[place * stride_ % places / turns_] = place;
    }

    [[nodiscard]] int turns() const { return turns_; }
    [[nodiscard]] int slot(int place, int turn) const {
        return place * stride_ % places_ + (place / group_ + turn) % turns_;
    }
    [[nodiscard]] int place(int slot, int turn) const {
        return (slot + turns_ - turn) % turns_ * group_ + first_place_[slot / turns_];
    }
    /// The turn in which `place` stands for the piece at `offset` in its blocks.
    [[nodiscard]] int turn_for(int place, Count offset) const { return modulo(offset - place / group_, turns_); }

private:
    int places_;
    int stride_;
    int turns_;
    int group_;  ///< Places with no slot in common.
    std::vector<int> first_place_ = std::vector<int>(group_);
};

/// A step for each pair of turns.
struct Layer {
    Count weight;
    /// How far a source's slot is from its target's, by slot modulo the number of these.
    std::vector<int> shifts;
};

/// How many numbers below `end` are `residue` modulo `places`.
Count congruent_below(int residue, Count end, int places) {
    return end / places + (residue < end % places ? 1 : 0);
}

/// A layer for each shift that brings pieces together.
std::vector<Layer> plain_layers(Count s, Count t, int places, int source_turns, int target_turns) {
    std::vector<Count> weights(places);
    for (int x = 0; x < std::min<Count>(s, places); x += source_turns) {
        for (int y = 0; y < std::min<Count>(t, places); y += target_turns) {
            weights[modulo(x - y, places)] += congruent_below(x, s, places) * congruent_below(y, t, places);
        }
    }
    std::vector<Layer> layers;
    for (int shift = 0; shift < places; ++shift) {
        if (weights[shift] > 0) layers.push_back({weights[shift], {shift}});
    }
    return layers;
}

/// The pairs of x below s and y below t whose difference is `distance` modulo `places`.
Count pairs_apart(int distance, Count s, Count t, int places) {
    const Count x_end = s % places;
    const Count y_end = distance + t % places;
    const Count overlap =
        std::max<Count>(0, std::min(x_end, y_end) - distance) + std::clamp<Count>(y_end - places, 0, x_end);
    return s / places * t + x_end * (t / places) + overlap;
}

/// Fewer layers, if the targets need no turns. Slots that differ modulo `turns` can then shift independently: each
/// class works on its longest message, and a layer ends as soon as one of them does.
std::vector<Layer> merged_layers(Count s, Count t, int places, int turns) {
    struct Message {
        Count left;
        int shift;

        bool operator<(const Message& other) const { return std::tie(left, shift) < std::tie(other.left, other.shift); }
    };
    std::vector<std::priority_queue<Message>> classes(turns);
    for (int distance = 0; distance < places; ++distance) {
        const Count weight = pairs_apart(distance, s, t, places);
        if (weight > 0) classes[distance % turns].push({weight, distance - distance % turns});
    }

    std::vector<Layer> layers;
    while (!classes.front().empty()) {
        Layer& layer = layers.emplace_back(Layer{max_elements, {}});
        for (const auto& messages : classes) layer.weight = std::min(layer.weight, messages.top().left);
        for (auto& messages : classes) {
            const Message longest = messages.top();
            messages.pop();
            layer.shifts.push_back(longest.shift);
            if (longest.left > layer.weight) messages.push({longest.left - layer.weight, longest.shift});
        }
    }
    return layers;
}

class AxisRing {
public:
    AxisRing(const Cyclic& from, const Cyclic& to)
        : places_(from.places), slots_{Slots(from.block, places_), Slots(to.block, places_)} {
        const int source_turns = slots_[0].turns();
        const int target_turns = slots_[1].turns();
        if (target_turns == 1) {
            layers_ = merged_layers(from.block, to.block, places_, source_turns);
        } else if (source_turns == 1) {
            layers_ = merged_layers(to.block, from.block, places_, target_turns);
            for (Layer& layer : layers_) {
                for (int& shift : layer.shifts) shift = modulo(-shift, places_);
            }
        } else {
            layers_ = plain_layers(from.block, to.block, places_, source_turns, target_turns);
        }
    }

    [[nodiscard]] std::vector<Meeting> meetings(Side side, int place) const {
        const int own = side == Side::source ? 0 : 1;
        std::vector<Meeting> all;
        all.reserve(layers_.size() * slots_[0].turns() * slots_[1].turns());
        for (const Layer& layer : layers_) {
            for (int u = 0; u < slots_[0].turns(); ++u) {
                for (int v = 0; v < slots_[1].turns(); ++v) {
                    const std::array turn{u, v};
                    const int slot = slots_[own].slot(place, turn[own]);
                    const int shift = layer.shifts[slot % static_cast<int>(layer.shifts.size())];
                    const int facing = (slot + (side == Side::source ? shift : places_ - shift)) % places_;
                    all.push_back({slots_[1 - own].place(facing, turn[1 - own]), layer.weight});
                }
            }
        }
        return all;
    }

private:
    int places_;
    std::array<Slots, 2> slots_;
    std::vector<Layer> layers_;
};

/// Every step along the rows with every step along the columns.
class RingPattern : public Pattern {
public:
    explicit RingPattern(const Problem& period)
        : grid_(period.from),
          rows_(period.from.axes[0], period.to.axes[0]),
          columns_(period.from.axes[1], period.to.axes[1]) {}

    [[nodiscard]] std::vector<Meeting> meetings(Side side, int place) const override {
        const auto [row, column] = grid_.coordinates(place);
        const auto down = rows_.meetings(side, row);
        const auto across = columns_.meetings(side, column);
        std::vector<Meeting> all;
        all.reserve(down.size() * across.size());
        for (const Meeting& one : down) {
            for (const Meeting& other : across) {
                all.push_back({grid_.place_at(one.peer, other.peer), one.weight * other.weight});
            }
        }
        return all;
    }

private:
    Layout grid_;
    AxisRing rows_;
    AxisRing columns_;
};

std::vector<int> axis_step_with(const Cyclic& from, const Cyclic& to, Count index) {
    const Count piece = std::gcd(from.block, to.block);
    const Slots sources(from.block / piece, from.places);
    const Slots targets(to.block / piece, to.places);
    const int u = sources.turn_for(from.owner(index), index % from.block / piece);
    const int v = targets.turn_for(to.owner(index), index % to.block / piece);
    const int shift = targets.slot(to.owner(index), v) - sources.slot(from.owner(index), u);
    std::vector<int> step(from.places);
    for (int p = 0; p < from.places; ++p) step[p] = targets.place(modulo(sources.slot(p, u) + shift, to.places), v);
    return step;
}

}  // namespace

std::unique_ptr<Pattern> ring_pattern(const Problem& period) {
    return std::make_unique<RingPattern>(period);
}

std::vector<int> ring_step_with(const Problem& problem, const Extents& element) {
    const auto columns = axis_step_with(problem.from.axes[1], problem.to.axes[1], element[1]);
    std::vector<int> step;
    for (const int row : axis_step_with(problem.from.axes[0], problem.to.axes[0], element[0])) {
        for (const int column : columns) step.push_back(problem.to.place_at(row, column));
    }
    return step;
}

}  // namespace ouro::redistribution
