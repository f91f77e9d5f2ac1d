#pragma once

#include <optional>
#include <vector>

#include "traffic/random.hpp"

namespace ouro {

inline constexpr int max_packet_flits = 65'536;

struct MessageShape {
    int flits;         ///< Of a unicast with the same payload, its header included.
    int destinations;  ///< 0 for a unicast, which goes where the pattern says.
};

/// The lengths and kinds of the messages that sources create.
struct MessageMix {
    struct Length {
        int flits;
        double share;  ///< Of the messages. The shares add up to 1.
    };

    std::vector<Length> lengths{{4, 1}};
    double multicast_fraction = 0;
    std::optional<int> multicast_flits;  ///< Without it, multicasts have `lengths` too.
    /// Of a multicast: any number from the one to the other is as likely. Fewer than the nodes.
    int fewest_destinations = 16;
    int most_destinations = 16;

    MessageShape draw(Random& random) const;

    [[nodiscard]] int longest() const;
    [[nodiscard]] double mean_flits() const;
    [[nodiscard]] double mean_copies() const;
    /// How unequal the messages are: the mean square of the flits that one delivers, over the square of their mean.
    [[nodiscard]] double unevenness() const;
};

}  // namespace ouro
