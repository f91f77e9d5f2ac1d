#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "support/cycle.hpp"
#include "topology/torus.hpp"

namespace ouro {

/// A message's place in its trace, from 0.
using MessageIndex = std::uint32_t;

struct TraceMessage {
    Cycle cycle;  ///< It is created then, or when the last of `after` has reached all its destinations.
    Node source;
    std::span<const Node> destinations;  ///< None stands for every other node.
    std::size_t bytes;
    std::span<const MessageIndex> after;
};

/// Messages to send, in any order.
class Trace {
public:
    /// Copies what the spans hold.
    void add(const TraceMessage& message);

    [[nodiscard]] MessageIndex size() const { return static_cast<MessageIndex>(rows_.size()); }
    /// The spans last until the next `add`.
    [[nodiscard]] TraceMessage operator[](MessageIndex index) const;

    /// Messages of which each waits for the next, and the last for the first; none if there are no such.
    /// Every `after` must be in the trace.
    [[nodiscard]] std::vector<MessageIndex> circular_wait() const;

private:
    struct Row {
        Cycle cycle;
        std::size_t bytes;
        std::size_t destinations_end;
        std::size_t after_end;
        Node source;
    };

    std::vector<Row> rows_;
    std::vector<Node> destinations_;
    std::vector<MessageIndex> after_;
};

}  // namespace ouro
