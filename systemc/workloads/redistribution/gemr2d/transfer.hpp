#pragma once

#include <mpi.h>

#include <cstring>
#include <functional>
#include <memory>
#include <vector>

#include "workloads/redistribution/gemr2d/plan.hpp"

namespace ouro::redistribution::gemr2d {

/// A rank's own array, column by column.
template <typename Element>
struct LocalArray {
    Element* first;
    Count leading;
};

template <typename Element>
void copy_selected(const Selection& rows, const Selection& columns, LocalArray<const Element> from,
                   LocalArray<Element> to) {
    constexpr int worth_a_call = 8;
    for (const Segment& across : columns.segments) {
        for (Count column = 0; column < across.length; ++column) {
            const Element* source = from.first + (across.from + column) * from.leading;
            Element* target = to.first + (across.to + column) * to.leading;
            for (const auto [first, place, length] : rows.segments) {
                if (length >= worth_a_call) {
                    std::memcpy(target + place, source + first, length * sizeof(Element));
                } else {
                    for (int row = 0; row < length; ++row) target[place + row] = source[first + row];
                }
            }
        }
    }
}

/// The first and the last element of what `kept` reads, and of what it writes, show whether the two may overlap.
template <typename Element>
bool may_overlap(const std::array<Selection, 2>& kept, LocalArray<const Element> a, LocalArray<Element> b) {
    const auto span_in = [&](auto array, int Segment::*start) {
        const auto& [rows, columns] = kept;
        const auto last = [&](const Selection& of) {
            return of.segments.back().*start + of.segments.back().length - 1;
        };
        return std::pair<const Element*, const Element*>(
            array.first + rows.segments.front().*start + columns.segments.front().*start * array.leading,
            array.first + last(rows) + last(columns) * array.leading);
    };
    const auto read = span_in(a, &Segment::from);
    const auto written = span_in(b, &Segment::to);
    return !std::less()(read.second, written.first) && !std::less()(written.second, read.first);
}

template <typename Element>
void copy_kept(const std::array<Selection, 2>& kept, LocalArray<const Element> a, LocalArray<Element> b) {
    if (kept[0].count == 0 || kept[1].count == 0) return;
    if (!may_overlap(kept, a, b)) return copy_selected(kept[0], kept[1], a, b);

    std::array<Selection, 2> out, back;
    for (const int axis : {0, 1}) {
        for (const auto [from, to, length] : kept[axis].segments) {
            out[axis].add({from, out[axis].count, length});
            back[axis].add({back[axis].count, to, length});
        }
    }
    std::vector<Element> copy(static_cast<std::size_t>(kept[0].count) * kept[1].count);
    copy_selected<Element>(out[0], out[1], a, {copy.data(), kept[0].count});
    copy_selected<Element>(back[0], back[1], {copy.data(), kept[0].count}, b);
}

/// Each message leaves as soon as it is packed. B is written only after all of A was read, so the two may overlap.
template <typename Element>
void transfer(const Plan& plan, LocalArray<const Element> a, LocalArray<Element> b, MPI_Datatype type, MPI_Comm comm) {
    // The BLACS' own messages on this communicator have the tag 9976.
    constexpr int tag = 0;
    const auto buffer = std::make_unique_for_overwrite<Element[]>(plan.sends.elements + plan.receives.elements);
    Element* outgoing = buffer.get();
    Element* incoming = outgoing + plan.sends.elements;
    std::vector<MPI_Request> sending(plan.sends.list.size());
    std::vector<MPI_Request> receiving(plan.receives.list.size());

    for (auto request = receiving.begin(); const Message& message : plan.receives.list) {
        MPI_Irecv(incoming + message.offset, message.elements, type, message.rank, tag, comm, &*request++);
    }
    for (auto request = sending.begin(); const Message& message : plan.sends.list) {
        const Selection& rows = plan.sends.along(0, message);
        copy_selected<Element>(rows, plan.sends.along(1, message), a, {outgoing + message.offset, rows.count});
        MPI_Isend(outgoing + message.offset, message.elements, type, message.rank, tag, comm, &*request++);
    }
    copy_kept(plan.kept, a, b);
    for (auto request = receiving.begin(); const Message& message : plan.receives.list) {
        MPI_Wait(&*request++, MPI_STATUS_IGNORE);
        const Selection& rows = plan.receives.along(0, message);
        copy_selected<Element>(rows, plan.receives.along(1, message), {incoming + message.offset, rows.count}, b);
    }
    for (MPI_Request& request : sending) MPI_Wait(&request, MPI_STATUS_IGNORE);
}

}  // namespace ouro::redistribution::gemr2d
