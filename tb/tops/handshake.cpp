#include "tops/handshake.hpp"

#include <array>
#include <utility>

namespace ouro::tb {

Pace Pace::random(Rig& rig, int longest) {
    constexpr std::array percents{0, 0, 10, 40, 80};
    return {percents[rig.below(percents.size())], rig.chance(50) ? 1 : longest};
}

bool Pace::pauses(Rig& rig) {
    if (left == 0) {
        // A cycle of work parts each pause from the next, so that none outlasts `longest`.
        const bool parts = is_paused;
        is_paused = !parts && rig.chance(percent);
        left = parts ? 1 : 1 + static_cast<int>(rig.below(longest));
    }
    --left;
    return is_paused;
}

ChannelEnd::ChannelEnd(Rig& rig, int node, const std::string& prefix, const std::vector<std::string>& names)
    : rig_(rig),
      name_(fmt::format("node {}'s {}", node, prefix)),
      valid_(rig.signal(prefix + "valid", node)),
      ready_(rig.signal(prefix + "ready", node)) {
    for (const std::string& name : names) signals_.push_back(rig.signal(prefix + name, node));
}

bool Driver::sample() {
    is_waiting_ = is_valid() && !ready_.is_high();
    if (!is_valid() || is_waiting_) return false;
    queue.pop_front();
    rig_.note_progress();
    return true;
}

void Driver::drive() {
    if (is_waiting_) return;
    const bool offers = !pace.pauses(rig_) && !queue.empty();
    valid_.set(offers ? 1 : 0);
    for (std::size_t index = 0; index < signals_.size(); ++index) {
        signals_[index].set(offers ? queue.front()[index] : rig_.random_bits(signals_[index].width));
    }
}

std::optional<Transfer> Monitor::sample() {
    std::optional<Transfer> shown;
    if (is_valid()) {
        shown.emplace();
        for (const Signal& signal : signals_) shown->push_back(signal.get());
    }
    require(!waiting_ || waiting_ == shown, "{} changed or withdrew a transfer before it was taken", name_);
    if (!ready_.is_high()) {
        waiting_ = std::move(shown);
        return std::nullopt;
    }
    waiting_.reset();
    if (shown) rig_.note_progress();
    return shown;
}

void Monitor::drive(bool is_willing) {
    ready_.set(!pace.pauses(rig_) && is_willing ? 1 : 0);
}

}  // namespace ouro::tb
