#include "traffic/arrivals.hpp"

namespace ouro {
namespace {

/// The chance that a pause ends in any one cycle.
double chance_to_resume(double load, int packet_flits, std::optional<double> burst) {
    if (!burst || load == 0) return load / packet_flits;
    const double mean_pause = *burst * packet_flits * (1 - load) / load;
    return 1 / (1 + mean_pause);
}

}  // namespace

Arrivals::Arrivals(double load, int packet_flits, std::optional<double> burst, Random random)
    : random_(random),
      pause_(chance_to_resume(load, packet_flits, burst)),
      pause_chance_(1 / burst.value_or(1)),
      spacing_(burst ? packet_flits : 1) {
    // Bursty sources start as they would be found later on: some are in the middle of a burst.
    next_ = burst && random_.chance(load) ? random_.below(packet_flits) : pause_.draw(random_);
}

}  // namespace ouro
