#pragma once

#include <cstdint>
#include <vector>

#include "nic/nic_observer.hpp"

namespace ouro {

/// Cuts a run of any length into at most 128 equal slices, and sums the messages created in each.
class TimeSlices : public NicObserver {
public:
    struct Slice {
        std::uint64_t messages = 0;
        std::uint64_t flits = 0;
        double latency = 0;  ///< Summed over the messages.
    };

    void message_finished(Cycle cycle, const MessageRecord& message) override;

    [[nodiscard]] const std::vector<Slice>& slices() const { return slices_; }
    [[nodiscard]] Cycle width() const { return width_; }

private:
    void double_the_width();

    std::vector<Slice> slices_;
    Cycle width_ = 16;
};

}  // namespace ouro
