#include "traffic/arrivals.hpp"

namespace ouro {
namespace {

/// The chance that a pause ends in any one cycle.
double chance_to_resume(double load, double mean_flits, std::optional<double> burst) {
    if (!burst || load == 0) return load / mean_flits;
    const double mean_pause = *burst * mean_flits * (1 - load) / load;
    return 1 / (1 + mean_pause);
}

}  // namespace

Arrivals::Arrivals(double load, double mean_flits, std::optional<double> burst, Random random)
    : random_(random),
      pause_(chance_to_resume(load, mean_flits, burst)),
      pause_chance_(1 / burst.value_or(1)),
      is_bursty_(burst.has_value()) {
    // Bursty sources start as they would be found later on: some are in the middle of a burst.
    next_ = burst && random_.chance(load) ? random_.below(static_cast<int>(mean_flits)) : pause_.draw(random_);
}

}  // namespace ouro
