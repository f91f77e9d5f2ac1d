#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "workloads/redistribution/planner/pattern.hpp"
#include "workloads/redistribution/runs.hpp"

namespace ouro::redistribution {

/// A caller's array, stored column by column.
template <typename Byte>
struct Array {
    Byte* first;
    Count leading;  ///< Elements from one column to the next.
};

/// What one rank holds on one side of a redistribution, and the messages in which that travels.
///
/// A message is the small array of the rows and columns that its two ranks share. What the rank keeps is in none.
class Part {
public:
    Part(const Problem& problem, Side side, int rank, Count element_bytes);

    /// Or `nobody`.
    [[nodiscard]] int place() const { return place_; }
    [[nodiscard]] std::array<int, 2> coordinates() const { return coordinates_; }
    [[nodiscard]] Extents extents() const { return extents_; }
    [[nodiscard]] bool keeps(int peer) const { return peer == own_peer_; }
    [[nodiscard]] std::byte* message(int peer) const { return messages_.get() + message_starts_[peer]; }

    void pack(Array<const std::byte> array);
    void unpack(Array<std::byte> array) const;
    /// From this source to the same rank's target.
    void copy_kept(Array<const std::byte> from, const Part& target, Array<std::byte> to) const;

    /// Calls `visit(rows, columns, peer)` for each rectangle that lies on one place of the other layout.
    template <typename Visit>
    void for_each_tile(const Visit& visit) const {
        if (extents_[0] == 0 || extents_[1] == 0) return;
        Runs across = runs(1);
        for (Run columns = across.next(); columns.length > 0; columns = across.next()) {
            Runs down = runs(0);
            for (Run rows = down.next(); rows.length > 0; rows = down.next()) {
                visit(rows, columns, other_.place_at(rows.peer, columns.peer));
            }
        }
    }

private:
    [[nodiscard]] Runs runs(int axis) const {
        return {elements_[axis], own_.axes[axis], coordinates_[axis], other_.axes[axis]};
    }
    template <typename Copy>
    void for_each_travelling_tile(const Copy& copy) const;

    Extents elements_;
    Layout own_;
    Layout other_;
    Count element_bytes_;
    int place_;
    int own_peer_;  ///< The rank's place in the other layout.
    std::array<int, 2> coordinates_{nobody, nobody};
    Extents extents_{};
    std::vector<Count> message_rows_;  ///< By the peer's row.
    std::vector<Count> message_starts_;
    std::unique_ptr<std::byte[]> messages_;
};

}  // namespace ouro::redistribution
