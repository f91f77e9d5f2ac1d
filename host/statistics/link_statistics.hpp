#pragma once

#include <array>
#include <cstdint>
#include <iosfwd>
#include <vector>

#include "fabric/fabric_observer.hpp"

namespace ouro {

struct ChannelCounts {
    std::uint64_t flits = 0;
    /// Cycles that flits have waited to enter the channel, by `Stall`.
    std::array<std::uint64_t, 4> stalls{};
};

/// Counts flits and stalls on every VC of every link, over the whole run.
class LinkStatistics : public FabricObserver {
public:
    explicit LinkStatistics(Torus torus);

    void probes_read(const Probes& probes) override;

    [[nodiscard]] const ChannelCounts& counts(const Channel& channel) const { return counts_[channel_index(channel)]; }
    void write_csv(std::ostream& out) const;

private:
    Torus torus_;
    std::vector<ChannelCounts> counts_;
};

}  // namespace ouro
