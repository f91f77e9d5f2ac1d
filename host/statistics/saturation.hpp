#pragma once

#include <cstdint>
#include <vector>

namespace ouro {

/// One source's messages so far.
struct SourceCounts {
    std::uint64_t created = 0;  ///< Whether or not the NIC has taken them yet.
    std::uint64_t finished = 0;
};

/// By node.
using Census = std::vector<SourceCounts>;

/// True if the backlog of all sources together, or of any one, grew from `first` to `second` and again to `third`,
/// each time by more than chance explains. `dispersion` is how much more than a Poisson stream the demand varies.
bool backlog_keeps_growing(const Census& first, const Census& second, const Census& third, double dispersion);

}  // namespace ouro
