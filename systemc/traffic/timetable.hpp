#pragma once

#include <cstdint>
#include <vector>

#include "traffic/arrivals.hpp"
#include "traffic/synthetic_options.hpp"

namespace ouro {

/// The messages that one node creates, one after the other. It is a function of the seed alone, so a copy can look
/// ahead.
class Timetable {
public:
    struct Entry {
        Cycle cycle = never;
        MessageShape shape{};
        const Stream* stream = nullptr;
    };

    /// `options` outlive this.
    Timetable(const SyntheticOptions& options, Node node, std::uint64_t seed);

    [[nodiscard]] const Entry& next() const { return next_; }
    void advance();

    /// For all else that the node draws.
    static Random other_draws(Node node, std::uint64_t seed);

private:
    void find_next();

    const MessageMix* mix_;
    const Stream* streams_;
    std::vector<Arrivals> arrivals_;  ///< By stream. They count only the cycles in which it is on.
    Random shapes_;
    Entry next_;
};

}  // namespace ouro
