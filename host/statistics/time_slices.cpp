#include "statistics/time_slices.hpp"

#include <utility>

#include "traffic/payloads.hpp"

namespace ouro {

void TimeSlices::message_finished(Cycle cycle, const MessageRecord& message) {
    constexpr std::size_t most_slices = 128;
    while (message.created / width_ >= most_slices) double_the_width();
    const std::size_t index = message.created / width_;
    if (index >= slices_.size()) slices_.resize(index + 1);
    ++slices_[index].messages;
    slices_[index].flits += unicast_flits(message.bytes);
    slices_[index].latency += static_cast<double>(cycle - message.created);
}

void TimeSlices::double_the_width() {
    std::vector<Slice> wider((slices_.size() + 1) / 2);
    for (std::size_t index = 0; index < slices_.size(); ++index) {
        wider[index / 2].messages += slices_[index].messages;
        wider[index / 2].flits += slices_[index].flits;
        wider[index / 2].latency += slices_[index].latency;
    }
    slices_ = std::move(wider);
    width_ *= 2;
}

}  // namespace ouro
