#include "recording/moment.hpp"

#include <algorithm>
#include <utility>

namespace ouro {

void Moment::work_until(Cycle later) {
    if (later <= cycle) return;
    const Cycle work = later - std::exchange(cycle, later);
    if (causes.earliest > 0 || causes.waits.empty()) causes.earliest += work;
    for (Wait& wait : causes.waits) wait.delay += work;
}

void Moment::wait_for(const Moment& other) {
    constexpr std::size_t most_waits = 1024;
    cycle = std::max(cycle, other.cycle);
    causes.earliest = std::max(causes.earliest, other.causes.earliest);
    auto& waits = causes.waits;
    for (const Wait& wait : other.causes.waits) {
        const auto key = [](const Wait& one) { return std::pair(one.message, one.until); };
        const auto place = std::ranges::lower_bound(waits, key(wait), {}, key);
        if (place != waits.end() && key(*place) == key(wait)) {
            place->delay = std::max(place->delay, wait.delay);
        } else {
            waits.insert(place, wait);
        }
    }
    if (waits.size() <= most_waits) return;
    // A rank that only ever receives would gather causes without end. The recorded cycle stands in for the oldest.
    waits.erase(waits.begin(), waits.end() - most_waits / 2);
    causes.earliest = cycle;
}

}  // namespace ouro
