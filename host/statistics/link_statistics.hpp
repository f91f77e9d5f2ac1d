#pragma once

#include <array>
#include <cstdint>
#include <iosfwd>
#include <vector>

#include "fabric/fabric_observer.hpp"

namespace ouro {

struct ClassCounts {
    std::uint64_t flits = 0;
    /// Cycles that flits have waited to enter the link, by `Stall`.
    std::array<std::uint64_t, 4> stalls{};
};

/// Counts flits and stalls of each class on every link, over the whole run.
class LinkStatistics : public FabricObserver {
public:
    explicit LinkStatistics(Torus torus);

    void probes_read(const Probes& probes) override;

    [[nodiscard]] const ClassCounts& counts(Link link, VcClass vc_class) const {
        return counts_[link_index(link.node, link.port)][number(vc_class)];
    }
    void write_csv(std::ostream& out) const;

private:
    Torus torus_;
    std::vector<std::array<ClassCounts, class_count>> counts_;
};

}  // namespace ouro
