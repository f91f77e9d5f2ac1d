#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "support/cycle.hpp"
#include "topology/plan.hpp"

namespace ouro {

/// A message's place in its trace, from 0.
using MessageIndex = std::uint32_t;

/// Something that must happen to another message before this one is created, and how many cycles before.
struct Wait {
    enum class Until : std::uint8_t {
        arrived,   ///< It has reached all its destinations.
        received,  ///< It has reached the node that waits.
        sent,      ///< Its NIC has taken it.
    };

    MessageIndex message;
    Until until = Until::arrived;
    Cycle delay = 0;
};

struct TraceMessage {
    Cycle cycle;  ///< It is created then, or when the last of `after` is over.
    Node source;
    std::span<const Node> destinations;  ///< None stands for every other node.
    std::size_t bytes;
    std::span<const Wait> after;
    std::optional<Plan> plan;  ///< In place of the network's own.

    [[nodiscard]] bool reaches(Node node) const {
        return destinations.empty() ? node != source : std::ranges::find(destinations, node) != destinations.end();
    }
};

/// Messages to send, in any order.
class Trace {
public:
    /// Copies what the spans hold.
    void add(const TraceMessage& message);

    [[nodiscard]] MessageIndex size() const { return static_cast<MessageIndex>(rows_.size()); }
    /// The spans last until the next `add`.
    [[nodiscard]] TraceMessage operator[](MessageIndex index) const;

    [[nodiscard]] bool has_multicasts() const;
    /// Leaves every message to the network's own plan.
    void forget_plans();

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
        std::optional<Plan> plan;
    };

    std::vector<Row> rows_;
    std::vector<Node> destinations_;
    std::vector<Wait> after_;
};

}  // namespace ouro
