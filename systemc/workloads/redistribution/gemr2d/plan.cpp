#include "workloads/redistribution/gemr2d/plan.hpp"

#include <algorithm>

#include "workloads/redistribution/planner/pattern.hpp"

namespace ouro::redistribution::gemr2d {
namespace {

/// Indices that no block boundary of either matrix divides.
struct Stretch {
    int here;  ///< Its start in this rank's own array.
    int peer;  ///< The place that holds it in the other matrix.
    int there;
    int length;
};

template <typename Visit>
void for_each_stretch(int extent, const Axis& own, int place, const Axis& other, const Visit& visit) {
    const Count end = own.local(place, extent);
    for (Count here = own.local(place, 0); here < end;) {
        const Count index = own.cyclic().global_index(own.turn_of(place), here) - own.start;
        const Count in_other = other.start + index;
        const int peer = (other.cyclic().owner(in_other) + other.first_place) % other.places;
        const Count length = std::min({end - here, own.block - here % own.block, other.block - in_other % other.block});
        visit(Stretch{static_cast<int>(here), peer, static_cast<int>(other.local(peer, index)),
                      static_cast<int>(length)});
        here += length;
    }
}

Messages messages_of(const Call& call, Side side, const Holding& own, const Distribution& other) {
    Messages messages;
    for (const int axis : {0, 1}) {
        auto& by_peer = messages.selections[axis];
        by_peer.resize(other.axes[axis].places);
        for_each_stretch(
            call.extents[axis], own.axes[axis], own.coordinates[axis], other.axes[axis], [&](const Stretch& stretch) {
                Selection& selection = by_peer[stretch.peer];
                selection.add(side == Side::source ? Segment{stretch.here, selection.count, stretch.length}
                                                   : Segment{selection.count, stretch.here, stretch.length});
            });
    }
    for (int place = 0; place < std::ssize(other.ranks); ++place) {
        const std::array coordinates{place / other.axes[1].places, place % other.axes[1].places};
        const int elements =
            messages.selections[0][coordinates[0]].count * messages.selections[1][coordinates[1]].count;
        if (elements == 0 || other.ranks[place] == call.rank) continue;
        messages.list.push_back({other.ranks[place], coordinates, elements, messages.elements});
        messages.elements += elements;
    }
    // Each rank starts with the next one up, so that they do not all send to the same rank at once.
    std::ranges::sort(messages.list, {}, [&](const Message& message) {
        const int ahead = side == Side::source ? message.rank - call.rank : call.rank - message.rank;
        return (ahead + call.rank_count) % call.rank_count;
    });
    return messages;
}

}  // namespace

void Selection::add(const Segment& segment) {
    count += segment.length;
    if (!segments.empty()) {
        Segment& last = segments.back();
        if (last.from + last.length == segment.from && last.to + last.length == segment.to) {
            last.length += segment.length;
            return;
        }
    }
    segments.push_back(segment);
}

Plan::Plan(const Call& call, const Distribution& from, const Distribution& to) {
    const auto& source = call.matrices[0];
    const auto& target = call.matrices[1];
    if (source) sends = messages_of(call, Side::source, *source, to);
    if (target) receives = messages_of(call, Side::target, *target, from);
    if (!source || !target) return;
    for (const int axis : {0, 1}) {
        for_each_stretch(call.extents[axis], from.axes[axis], source->coordinates[axis], to.axes[axis],
                         [&](const Stretch& stretch) {
                             if (stretch.peer == target->coordinates[axis])
                                 kept[axis].add({stretch.here, stretch.there, stretch.length});
                         });
    }
}

std::size_t Plan::segments() const {
    std::size_t count = 0;
    for (const int axis : {0, 1}) {
        for (const Selection& selection : sends.selections[axis]) count += selection.segments.size();
        for (const Selection& selection : receives.selections[axis]) count += selection.segments.size();
    }
    return count;
}

}  // namespace ouro::redistribution::gemr2d
