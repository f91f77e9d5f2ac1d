#pragma once

#include <cstddef>
#include <vector>

#include "workloads/redistribution/gemr2d/call.hpp"

namespace ouro::redistribution::gemr2d {

/// A matrix, as all ranks have agreed that it lies.
struct Distribution {
    Axes axes;
    std::vector<int> ranks;  ///< By place, row by row.
};

/// Neighbouring rows, or columns, that stay neighbours when they are copied.
struct Segment {
    int from;
    int to;
    int length;
};

/// Rows or columns to copy, from one array to another.
struct Selection {
    std::vector<Segment> segments;
    int count = 0;

    void add(const Segment& segment);
};

/// All that goes to one rank or comes from it. It travels as a small matrix, column by column.
struct Message {
    int rank;
    std::array<int, 2> coordinates;  ///< Of that rank, in the other grid.
    int elements;
    std::size_t offset;  ///< In the buffer of all messages that go the same way.
};

/// A rank's messages in one direction. Those of one row of the other grid share their rows, and so for columns.
struct Messages {
    std::array<std::vector<Selection>, 2> selections;  ///< By axis, then by the other rank's coordinate.
    std::vector<Message> list;                         ///< In the order to handle them.
    std::size_t elements = 0;

    [[nodiscard]] const Selection& along(int axis, const Message& message) const {
        return selections[axis][message.coordinates[axis]];
    }
};

/// One rank's share of a copy. It serves every type of element and any leading dimensions.
struct Plan {
    Plan(const Call& call, const Distribution& from, const Distribution& to);

    [[nodiscard]] std::size_t segments() const;

    Messages sends;                 ///< From A to the buffer.
    Messages receives;              ///< From the buffer to B.
    std::array<Selection, 2> kept;  ///< From A to B.
};

}  // namespace ouro::redistribution::gemr2d
