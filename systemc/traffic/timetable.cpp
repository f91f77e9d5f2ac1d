#include "traffic/timetable.hpp"

#include <algorithm>
#include <span>

namespace ouro {
namespace {

/// A node has two sequences for each `pair`.
Random sequence_of(Node node, std::uint64_t seed, std::uint64_t pair, int which) {
    return {seed, 2 * (pair * max_nodes + number(node)) + which};
}

}  // namespace

Timetable::Timetable(const SyntheticOptions& options, Node node, std::uint64_t seed)
    : mix_(&options.mix), shapes_(sequence_of(node, seed, 1, 1)) {
    const std::span own(std::ranges::lower_bound(options.demand, node, {}, &Stream::source),
                        std::ranges::upper_bound(options.demand, node, {}, &Stream::source));
    streams_ = own.data();
    for (const Stream& stream : own) {
        arrivals_.emplace_back(stream.load, mix_->mean_flits(), options.burst,
                               sequence_of(node, seed, arrivals_.size(), 0));
    }
    find_next();
}

void Timetable::advance() {
    arrivals_[next_.stream - streams_].advance(next_.shape.flits);
    find_next();
}

void Timetable::find_next() {
    next_ = {.shape = mix_->draw(shapes_)};
    for (std::size_t index = 0; index < arrivals_.size(); ++index) {
        const Cycle cycle = streams_[index].switching.cycle_after(arrivals_[index].next());
        if (cycle < next_.cycle) next_ = {cycle, next_.shape, &streams_[index]};
    }
}

Random Timetable::other_draws(Node node, std::uint64_t seed) {
    return sequence_of(node, seed, 0, 1);
}

}  // namespace ouro
