#include "workloads/redistribution/part.hpp"

#include <cstring>

#include "workloads/redistribution/planner/traffic.hpp"

namespace ouro::redistribution {
namespace {

template <typename Byte>
Array<Byte> from_element(Array<Byte> array, Count row, Count column, Count element_bytes) {
    return {array.first + (row + column * array.leading) * element_bytes, array.leading};
}

void copy_tile(Array<const std::byte> from, Array<std::byte> to, Count rows, Count columns, Count element_bytes) {
    for (Count column = 0; column < columns; ++column) {
        std::memcpy(from_element(to, 0, column, element_bytes).first,
                    from_element(from, 0, column, element_bytes).first, rows * element_bytes);
    }
}

/// Calls `visit(first in the source, first in the target, length)` for each stretch that is a run on both sides.
template <typename Visit>
void for_each_common_run(Runs source, int its_peer, Runs target, int other_peer, const Visit& visit) {
    Run from = source.next_with(its_peer);
    Run to = target.next_with(other_peer);
    while (from.length > 0) {
        const Count length = std::min(from.length, to.length);
        visit(from.first, to.first, length);
        from = from.length == length ? source.next_with(its_peer) : Run{from.first + length, from.length - length};
        to = to.length == length ? target.next_with(other_peer) : Run{to.first + length, to.length - length};
    }
}

}  // namespace

Part::Part(const Problem& problem, Side side, int rank, Count element_bytes)
    : elements_(problem.elements),
      own_(side == Side::source ? problem.from : problem.to),
      other_(side == Side::source ? problem.to : problem.from),
      element_bytes_(element_bytes),
      place_(own_.place_of(rank)),
      own_peer_(other_.place_of(rank)) {
    if (place_ == nobody) return;
    coordinates_ = own_.coordinates(place_);
    for (const int axis : {0, 1}) extents_[axis] = own_.axes[axis].owned_below(coordinates_[axis], elements_[axis]);
    message_rows_ = shared_along(elements_[0], own_.axes[0], coordinates_[0], other_.axes[0]);

    const auto shared = shared_with(elements_, own_, place_, other_);
    Count bytes = 0;
    for (int peer = 0; peer < other_.places(); ++peer) {
        message_starts_.push_back(bytes);
        if (!keeps(peer)) bytes += shared[peer] * element_bytes;
    }
    // Left untouched, so that planning takes no longer for a long array.
    messages_ = std::make_unique_for_overwrite<std::byte[]>(bytes);
}

/// Calls `copy(rows, columns, the tile's place in its message)`.
template <typename Copy>
void Part::for_each_travelling_tile(const Copy& copy) const {
    std::vector<Extents> filled(message_starts_.size());
    for_each_tile([&](const Run& rows, const Run& columns, int peer) {
        if (keeps(peer)) return;
        auto& [row, column] = filled[peer];
        const Array<std::byte> whole{message(peer), message_rows_[rows.peer]};
        copy(rows, columns, from_element(whole, row, column, element_bytes_));
        row += rows.length;
        if (row == whole.leading) filled[peer] = {0, column + columns.length};
    });
}

void Part::pack(Array<const std::byte> array) {
    for_each_travelling_tile([&](const Run& rows, const Run& columns, Array<std::byte> packed) {
        copy_tile(from_element(array, rows.first, columns.first, element_bytes_), packed, rows.length, columns.length,
                  element_bytes_);
    });
}

void Part::unpack(Array<std::byte> array) const {
    for_each_travelling_tile([&](const Run& rows, const Run& columns, Array<std::byte> packed) {
        copy_tile({packed.first, packed.leading}, from_element(array, rows.first, columns.first, element_bytes_),
                  rows.length, columns.length, element_bytes_);
    });
}

void Part::copy_kept(Array<const std::byte> from, const Part& target, Array<std::byte> to) const {
    if (extents_[0] == 0 || target.extents_[0] == 0) return;
    const auto along = [&](int axis, const auto& visit) {
        for_each_common_run(runs(axis), target.coordinates_[axis], target.runs(axis), coordinates_[axis], visit);
    };
    along(1, [&](Count from_column, Count to_column, Count columns) {
        along(0, [&](Count from_row, Count to_row, Count rows) {
            copy_tile(from_element(from, from_row, from_column, element_bytes_),
                      from_element(to, to_row, to_column, element_bytes_), rows, columns, element_bytes_);
        });
    });
}

}  // namespace ouro::redistribution
